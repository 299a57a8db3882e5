"""What is kept between sittings, under the per-user data folder. docs/saved-games.md gives the formats."""
