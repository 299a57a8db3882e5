"""The laptop as a player, and as a coach once a round is over. Nothing in the referee depends on it."""
