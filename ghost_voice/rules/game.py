"""One game of Ghost.

A `Game` never changes: `after(play)` gives the next one. A play carries any look-up's answer with it,
so a game can be replayed exactly without the word list.

>>> game = Game(HouseRules(("Ann", "Ben")))
>>> game = game.after(Play(Kind.ADD, "C"), Play(Kind.ADD, "CZ"), Play(Kind.CHALLENGE), Play(Kind.CONCEDE))
>>> game.losses, game.outcomes[-1].reason.value, game.player
((0, 1), 'conceded', 'Ann')
"""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import NamedTuple

from ghost_voice.rules.house import GHOST, MIN_LENGTH, End, Finish, HouseRules
from ghost_voice.rules.refusals import IllegalMove, Refusal
from ghost_voice.rules.words import WordList


class Kind(StrEnum):
    ADD = "add"  # text: the new fragment
    CALL_WORD = "call_word"  # the fragment is a completed word
    CHALLENGE = "challenge"
    DEFEND = "defend"  # text: the defence; allowed: whether it is a word
    CONCEDE = "concede"
    SURRENDER = "surrender"
    DISCARD = "discard"
    PLAY_AGAIN = "play_again"
    RULING = "ruling"  # text: a disputed word; allowed: what the table decided
    TAKE_BACK = "take_back"  # forget the play before


_BY_A_PLAYER = (Kind.ADD, Kind.CHALLENGE, Kind.DEFEND, Kind.CONCEDE, Kind.SURRENDER)


@dataclass(frozen=True)
class Play:
    kind: Kind
    text: str = ""
    allowed: bool = False
    seat: int | None = None  # who made it; None for what the referee or the whole table does
    end: End | None = None  # where a letter went


class Reason(StrEnum):
    COMPLETED = "completed"
    DEFENDED = "defended"
    NOT_A_WORD = "not_a_word"
    LACKS_FRAGMENT = "lacks_fragment"
    TOO_SHORT = "too_short"
    CONCEDED = "conceded"
    SURRENDERED = "surrendered"


class Move(NamedTuple):
    seat: int
    fragment: str
    end: End


@dataclass(frozen=True)
class Outcome:
    """How a round ended."""

    loser: int
    reason: Reason
    word: str  # the completed word or the defence, if there was one
    moves: tuple[Move, ...]
    seats: tuple[int, ...]  # who played in it

    @property
    def fragment(self) -> str:
        return self.moves[-1].fragment if self.moves else ""


@dataclass(frozen=True)
class Game:
    house: HouseRules
    first_seat: int = 0
    turn: int = 0  # who adds a letter or challenges; the challenger during a challenge
    moves: tuple[Move, ...] = ()  # this round's
    challenged: bool = False
    outcomes: tuple[Outcome, ...] = ()
    rulings: tuple[tuple[str, bool], ...] = ()
    last: Play | None = field(default=None, compare=False)
    before: Game | None = field(default=None, compare=False, repr=False)

    @property
    def fragment(self) -> str:
        return self.moves[-1].fragment if self.moves else ""

    @property
    def losses(self) -> tuple[int, ...]:
        losers = [outcome.loser for outcome in self.outcomes]
        return tuple(losers.count(seat) for seat in range(len(self.house.players)))

    @property
    def active(self) -> tuple[int, ...]:
        everyone_stays = self.house.finish is Finish.FIXED
        return tuple(seat for seat, lost in enumerate(self.losses) if everyone_stays or lost < len(GHOST))

    @property
    def over(self) -> bool:
        return len(self.outcomes) == self.house.rounds or len(self.active) == 1

    @property
    def winners(self) -> tuple[str, ...]:
        if not self.over:
            return ()
        losses = self.losses
        return tuple(self.house.players[seat] for seat in self.active if losses[seat] == min(losses))

    @property
    def speaker(self) -> int:
        """The seat that must speak next: the defender during a challenge."""
        return self.moves[-1].seat if self.challenged else self.turn

    @property
    def player(self) -> str | None:
        return None if self.over else self.house.players[self.speaker]

    @property
    def just_lost(self) -> bool:
        """Whether a round has ended in a loss, and nothing has been played since."""
        return bool(self.before and len(self.outcomes) > len(self.before.outcomes))

    def signed(self, play: Play) -> Play:
        """With who makes it now, and at which end, where it does not say."""
        if play.kind in _BY_A_PLAYER and play.seat is None:
            play = replace(play, seat=self.speaker)
        if play.kind is Kind.ADD and play.end is None:
            play = replace(play, end=End.BACK if play.text.startswith(self.fragment) else End.FRONT)
        return play

    def allows(self, word: str, words: WordList) -> bool:
        """Whether this is a word, by the table's ruling or else by the list."""
        return len(word) >= MIN_LENGTH and dict(self.rulings).get(word, word in words)

    def after(self, *plays: Play) -> Game:
        game = self
        for play in plays:
            if play.kind is not Kind.TAKE_BACK:
                play = game.signed(play)
                game = replace(game._play(play), last=play, before=game)
            elif game.before is None:
                raise IllegalMove(Refusal.NOTHING_TO_UNDO)
            else:
                game = game.before
        return game

    def _play(self, play: Play) -> Game:
        if play.kind is Kind.PLAY_AGAIN:
            first_seat = (self.first_seat + 1) % len(self.house.players)
            return Game(self.house, first_seat, first_seat)
        if self.over:
            raise IllegalMove(Refusal.GAME_IS_OVER)
        match play.kind:
            case Kind.ADD:
                return self._add(play.text, play.end or End.BACK)
            case Kind.CALL_WORD:
                return self._call_word()
            case Kind.CHALLENGE:
                return self._challenge()
            case Kind.DEFEND:
                return self._defend(play.text, play.allowed)
            case Kind.CONCEDE:
                return self._lose(self._defender(), Reason.CONCEDED)
            case Kind.SURRENDER:
                return self._lose(self.speaker, Reason.CONCEDED if self.challenged else Reason.SURRENDERED)
            case Kind.DISCARD:
                return self._discard()
            case _:
                return replace(self, rulings=(*self.rulings, (play.text, play.allowed)))

    def _add(self, fragment: str, end: End) -> Game:
        self._no_challenge()
        if fragment not in self.house.variant.extensions(self.fragment):
            raise IllegalMove(Refusal.NOT_ONE_LETTER)
        return replace(
            self, moves=(*self.moves, Move(self.turn, fragment, end)), turn=self._next_after(self.turn)
        )

    def _call_word(self) -> Game:
        if len(self.fragment) < MIN_LENGTH:
            raise IllegalMove(Refusal.TOO_SHORT_TO_CALL)
        return self._lose(self.moves[-1].seat, Reason.COMPLETED, self.fragment)

    def _challenge(self) -> Game:
        self._no_challenge()
        if not self.moves:
            raise IllegalMove(Refusal.NOTHING_TO_CHALLENGE)
        return replace(self, challenged=True)

    def _defend(self, word: str, allowed: bool) -> Game:
        defender = self._defender()
        if not self.house.variant.fits(word, self.fragment):
            return self._lose(defender, Reason.LACKS_FRAGMENT, word)
        if len(word) <= len(self.fragment) or len(word) < MIN_LENGTH:
            return self._lose(defender, Reason.TOO_SHORT, word)
        if not allowed:
            return self._lose(defender, Reason.NOT_A_WORD, word)
        return self._lose(self.turn, Reason.DEFENDED, word)

    def _discard(self) -> Game:
        if not self.moves:
            raise IllegalMove(Refusal.NOTHING_TO_DISCARD)
        return replace(self, turn=self.moves[0].seat, moves=(), challenged=False)

    def _lose(self, loser: int, reason: Reason, word: str = "") -> Game:
        outcome = Outcome(loser, reason, word, self.moves, self.active)
        game = replace(self, moves=(), challenged=False, outcomes=(*self.outcomes, outcome))
        return replace(game, turn=game._next_after(loser))

    def _next_after(self, seat: int) -> int:
        active = self.active
        return next((other for other in active if other > seat), active[0])

    def _defender(self) -> int:
        if not self.challenged:
            raise IllegalMove(Refusal.NOBODY_CHALLENGED)
        return self.speaker

    def _no_challenge(self) -> None:
        if self.challenged:
            raise IllegalMove(Refusal.CHALLENGE_IS_OPEN)
