"""Notices a player who is often misheard, and suggests NATO words, once."""

from collections import Counter

# Each question or correction adds to a player's trouble, and each letter heard first time takes one away.
_MISHEARING, _LIMIT = 2, 5


class Advice:
    def __init__(self) -> None:
        self._trouble: Counter[str] = Counter()
        self._advised: set[str] = set()

    def heard_well(self, player: str | None) -> None:
        if player and self._trouble[player]:
            self._trouble[player] -= 1

    def misheard(self, player: str | None) -> str:
        """What to say about it, which is usually nothing."""
        if player is None or player in self._advised:
            return ""
        self._trouble[player] += _MISHEARING
        if self._trouble[player] < _LIMIT:
            return ""
        self._advised.add(player)
        return f"{player}, I hear words better than letters. Try alpha, bravo, charlie and so on. "
