"""One game of Ghost, and what it hands on to the next.

A `Game` never changes: `after(play)` gives the next one. A play carries any look-up's answer with it,
so a game can be replayed exactly without the word list.

>>> game = Game.begin(HouseRules(("Ann", "Ben")))
>>> game = game.after(Play(Kind.ADD, "C"), Play(Kind.ADD, "CZ"), Play(Kind.CHALLENGE), Play(Kind.CONCEDE))
>>> game.losses, game.outcomes[-1].reason.value, game.player
((0, 1), 'conceded', 'Ann')
"""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import Any

from ghost_voice.rules.house import (
    ALPHABET,
    CHILDRENS_HINTS,
    LIMITS,
    MIN_LENGTHS,
    MIN_PLAYERS,
    Audience,
    End,
    Finish,
    HouseRules,
    Level,
    Variant,
)
from ghost_voice.rules.plays import EDITION, Arrangement, Change, Kind, Move, Outcome, Play, Reason
from ghost_voice.rules.refusals import IllegalMove, Refusal
from ghost_voice.rules.seating import Player, Seating
from ghost_voice.rules.words import WordList

_BY_A_PLAYER = frozenset({Kind.ADD, Kind.CHALLENGE, Kind.DEFEND, Kind.CONCEDE, Kind.SURRENDER})
Rulings = tuple[tuple[str, bool], ...]  # each word, and whether it is allowed


@dataclass(frozen=True)
class Game:
    house: HouseRules
    seating: Seating
    dictionary: str = ""  # the shipped list that the table has switched to, if any
    first_seat: int = 0
    turn: int = 0  # who adds a letter or challenges; the challenger during a challenge
    moves: tuple[Move, ...] = ()  # this round's
    challenged: bool = False
    begun: bool = False  # whether a turn has been taken
    outcomes: tuple[Outcome, ...] = ()
    rulings: Rulings = ()  # that hold in this game
    standing: Rulings = ()  # those of them that hold in every game
    losses: tuple[int, ...] = ()  # by seat
    active: tuple[int, ...] = ()  # who is still in, clockwise
    took_part: tuple[int, ...] = ()
    rounds: int | None = None  # how many, if that is fixed
    result: tuple[int, ...] = ()  # the winners
    deferred: tuple[Arrangement, ...] = ()  # until the next game
    number: int = 0  # of games before it in this sitting
    earlier_wins: tuple[int, ...] = ()  # a seat for each win in those
    last_word: str = ""  # that the latest round ended on, in this game or the one before
    last: Play | None = field(default=None, compare=False)
    before: Game | None = field(default=None, compare=False, repr=False)

    @classmethod
    def begin(cls, house: HouseRules, players: Iterable[Player] = (), standing: Rulings = ()) -> Game:
        seating = Seating.of(tuple(players) or map(Player, house.players))
        return cls(house, seating, rulings=standing, standing=standing)._seated()

    @property
    def min_length(self) -> int:
        return self.house.min_length

    @property
    def adults(self) -> bool:
        return self.house.audience is Audience.ADULTS

    @property
    def children(self) -> bool:
        return self.house.audience is Audience.CHILDREN

    @property
    def players(self) -> tuple[Player, ...]:
        return self.seating.players

    def name(self, seat: int) -> str:
        return self.seating.players[seat].name

    @property
    def names(self) -> tuple[str, ...]:
        """Of those at the table, with any who are waiting to join."""
        return tuple(map(self.name, self.seating.next_order))

    @property
    def people(self) -> tuple[int, ...]:
        """The seats at the table that are not the laptop's."""
        return tuple(seat for seat in self.seating.next_order if self.players[seat].level is None)

    def hints(self, seat: int) -> int:
        """How many the seat may have in a game."""
        player = self.players[seat]
        if player.hints is not None:
            return player.hints
        return CHILDRENS_HINTS if self.children and player.level is None else 0

    def grants_hints(self, play: Play) -> bool:
        """Whether it allows hints at once, which against the computer alone is unfair to nobody."""
        made = play.arrangement
        return bool(
            made and made.change is Change.HINTS and play.edition >= 3 and self.people == (made.seat,)
        )

    def sitting(self) -> list[Game]:
        """Each game up to this one, as it last stood."""
        games, game = [self], self
        while game.before and game.last and game.number:
            if game.last.kind is Kind.PLAY_AGAIN:
                games.append(game.before)
            game = game.before
        return games[::-1]

    @property
    def fragment(self) -> str:
        return self.moves[-1].fragment if self.moves else ""

    @property
    def playing(self) -> tuple[int, ...]:
        """Who takes turns."""
        skipped = self.seating.skipped
        return tuple(seat for seat in self.active if seat not in skipped) if skipped else self.active

    @property
    def over(self) -> bool:
        return bool(self.result)

    @property
    def winners(self) -> tuple[str, ...]:
        return tuple(map(self.name, self.result))

    @property
    def wins(self) -> tuple[int, ...]:
        """A seat for each game won in this sitting."""
        return self.earlier_wins + self.result

    @property
    def speaker(self) -> int:
        """The seat that must speak next: the defender during a challenge."""
        return self.moves[-1].seat if self.challenged else self.turn

    @property
    def player(self) -> str | None:
        return None if self.over else self.name(self.speaker)

    @property
    def computers_turn(self) -> bool:
        return not self.over and self.players[self.speaker].level is not None

    @property
    def just_lost(self) -> bool:
        """Whether a round has ended in a loss, and nothing has been played since."""
        return bool(self.before and len(self.outcomes) > len(self.before.outcomes))

    def signed(self, play: Play) -> Play:
        """With who makes it now, and at which end, where it does not say."""
        if play.seat is not None and not 0 <= play.seat < len(self.players):
            raise IllegalMove(Refusal.NO_SUCH_PLAYER)
        if play.seat is not None or play.kind not in _BY_A_PLAYER:
            return play
        end = play.end
        if play.kind is Kind.ADD and end is None:
            end = End.BACK if play.text.startswith(self.fragment) else End.FRONT
        return Play(play.kind, play.text, play.allowed, self.speaker, end, edition=play.edition)

    def allows(self, word: str, words: WordList) -> bool:
        """Whether this is a word, by the table's ruling or else by the list."""
        return len(word) >= self.min_length and dict(self.rulings).get(word, word in words)

    def after(self, *plays: Play) -> Game:
        game = self
        for play in plays:
            if play.kind is not Kind.TAKE_BACK:
                play = game.signed(play)
                game = game._but(last=play)._play(play)._but(last=play, before=game)
            elif game.before is None:
                raise IllegalMove(Refusal.NOTHING_TO_UNDO)
            else:
                game = game.before
        return game

    def _but(self, **changes: Any) -> Game:
        """As `dataclasses.replace`, which would take most of the time that a long game needs to open."""
        game = object.__new__(Game)
        object.__setattr__(game, "__dict__", self.__dict__ | changes)
        return game

    def _play(self, play: Play) -> Game:
        if play.kind is Kind.PLAY_AGAIN:
            return self._next_game()
        if play.arrangement:
            return self._arrange(play.arrangement, at_once=self.grants_hints(play))
        if play.kind in (Kind.RULING, Kind.FORGET):
            return self._ruled(play)
        if self.result:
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
            case _:
                return self._discard()

    def _ruled(self, play: Play) -> Game:
        def amended(rulings: Rulings) -> Rulings:
            others = tuple(each for each in rulings if play.text not in ("", each[0]))
            return others if play.kind is Kind.FORGET else (*others, (play.text, play.allowed))

        return self._but(
            rulings=amended(self.rulings), standing=amended(self.standing) if play.lasting else self.standing
        )

    # A round.

    def _add(self, fragment: str, end: End) -> Game:
        self._no_challenge()
        so_far = self.fragment
        at_back = fragment[:-1] == so_far and fragment[-1:] in ALPHABET
        in_front = (
            self.house.variant is Variant.SUPERGHOST and fragment[1:] == so_far and fragment[:1] in ALPHABET
        )
        if not (fragment and (at_back or in_front)):
            raise IllegalMove(Refusal.NOT_ONE_LETTER)
        moves = (*self.moves, Move(self.turn, fragment, end))
        return self._but(moves=moves, begun=True, turn=self.seating.next_after(self.turn, self.playing))

    def _call_word(self) -> Game:
        if len(self.fragment) < self.min_length:
            raise IllegalMove(Refusal.TOO_SHORT_TO_CALL)
        return self._lose(self.moves[-1].seat, Reason.COMPLETED, self.fragment)

    def _challenge(self) -> Game:
        self._no_challenge()
        if not self.moves:
            raise IllegalMove(Refusal.NOTHING_TO_CHALLENGE)
        return self._but(challenged=True)

    def _defend(self, word: str, allowed: bool) -> Game:
        defender = self._defender()
        if not self.house.variant.fits(word, self.fragment):
            return self._lose(defender, Reason.LACKS_FRAGMENT, word)
        if len(word) <= len(self.fragment) or len(word) < self.min_length:
            return self._lose(defender, Reason.TOO_SHORT, word)
        if not allowed:
            return self._lose(defender, Reason.NOT_A_WORD, word)
        return self._lose(self.turn, Reason.DEFENDED, word)

    def _discard(self) -> Game:
        if not self.moves:
            raise IllegalMove(Refusal.NOTHING_TO_DISCARD)
        opener = next((move.seat for move in self.moves if move.seat in self.active), self.turn)
        return self._but(turn=opener, moves=(), challenged=False)._seated()._with_someone_to_move()

    def _lose(self, loser: int, reason: Reason, word: str = "") -> Game:
        losses = (*self.losses[:loser], self.losses[loser] + 1, *self.losses[loser + 1 :])
        outcomes = (*self.outcomes, Outcome(loser, reason, word, self.moves, self.playing))
        game = self._but(moves=(), challenged=False, outcomes=outcomes, losses=losses, last_word=word)
        game = game._but(begun=True)._counted()._decided()._seated()
        return game._but(turn=game.seating.next_after(loser, game.playing))

    def _defender(self) -> int:
        if not self.challenged:
            raise IllegalMove(Refusal.NOBODY_CHALLENGED)
        return self.speaker

    def _no_challenge(self) -> None:
        if self.challenged:
            raise IllegalMove(Refusal.CHALLENGE_IS_OPEN)

    # The table.

    def _arrange(self, arrangement: Arrangement, at_once: bool) -> Game:
        change, seat = arrangement.change, arrangement.seat
        if change is Change.AUDIENCE:
            return self._for_audience(Audience(arrangement.value))
        if change.for_a_whole_game:
            agreed = self._agreed(arrangement)
            return (
                self._but(deferred=(*self.deferred, arrangement))
                if (self.begun or self.over) and not at_once
                else agreed._seated()
            )
        game = self._but(seating=self.seating.arranged(arrangement))
        if change is Change.LEAVE and seat is not None:
            return self._without(seat, game.seating)
        if change is Change.TEAM and seat is not None and arrangement.other is not None:
            return self._teamed(seat, arrangement.other, game.seating)
        if change is Change.SKIP and seat is not None:
            if seat not in self.playing or self.over:
                raise IllegalMove(Refusal.NOT_PLAYING, self.name(seat))
            if not game._enough(game.playing):
                raise IllegalMove(Refusal.TOO_FEW_TO_SKIP, self.name(seat))
        game = game._seated()
        if change is Change.SWAP and not (self.moves or self.over):  # the next round is this one
            game = game._swapped(self)
        return game._with_someone_to_move()

    def _agreed(self, arrangement: Arrangement) -> Game:
        match arrangement.change:
            case Change.VARIANT:
                return self._but(house=replace(self.house, variant=Variant(arrangement.value)))
            case Change.FINISH:
                return self._but(house=replace(self.house, finish=Finish(arrangement.value)))
            case Change.DICTIONARY:
                return self._but(dictionary=arrangement.value)
            case Change.MIN_LENGTH if int(arrangement.value) not in MIN_LENGTHS:
                raise IllegalMove(Refusal.NO_SUCH_LENGTH)
            case Change.MIN_LENGTH:
                return self._but(house=replace(self.house, min_length=int(arrangement.value)))
            case Change.LIMIT if int(arrangement.value) not in LIMITS:
                raise IllegalMove(Refusal.NO_SUCH_LIMIT)
            case Change.LIMIT:
                return self._but(
                    house=replace(self.house, limit=int(arrangement.value), finish=Finish.ELIMINATION)
                )
        return self._but(seating=self.seating.arranged(arrangement))

    def _for_audience(self, audience: Audience) -> Game:
        players = self.players
        if audience is Audience.CHILDREN:
            players = tuple(replace(each, level=each.level and Level.EASY) for each in players)
        return self._but(
            house=replace(self.house, audience=audience), seating=replace(self.seating, players=players)
        )

    def _teamed(self, seat: int, other: int, seating: Seating) -> Game:
        """The team has the more losses of the two, and the letters that either has added in this round."""
        if len(seating.next_order) < MIN_PLAYERS or (
            not self.over
            and other in self.active
            and (seat not in self.active or len(self.active) <= MIN_PLAYERS)
        ):
            raise IllegalMove(Refusal.ONE_TEAM_LEFT)
        game = self._but(seating=seating, first_seat=seat if self.first_seat == other else self.first_seat)
        if self.over or other not in self.active:
            return game._counted()
        losses = list(self.losses)
        losses[seat] = max(losses[seat], losses[other])
        game = game._but(
            losses=tuple(losses),
            took_part=tuple(each for each in self.took_part if each != other),
            moves=tuple(move._replace(seat=seat) if move.seat == other else move for move in self.moves),
            turn=seat if self.turn == other else self.turn,
        )._counted()
        if game.challenged and game.turn == game.speaker:
            game = game._discard()
        return game._seated()._with_someone_to_move()

    def _without(self, seat: int, seating: Seating) -> Game:
        game, order = self, self.seating.order
        his_round = bool(self.moves) and (
            self.moves[-1].seat == seat or (self.challenged and self.turn == seat)
        )
        if seat in order:
            heir = self.seating.next_after(seat, [each for each in self.playing if each != seat] or order)
            game = game._but(turn=heir if self.turn == seat else self.turn)
            if self.first_seat == seat:  # so that the next game starts with whoever sat after him
                game = game._but(first_seat=order[order.index(seat) - 1] if self.begun else heir)
        game = game._but(seating=seating)._counted()
        if self.over:
            return game
        if game.moves and (his_round or len(game.active) < MIN_PLAYERS):
            game = game._discard()
        return game._seated()._decided()._with_someone_to_move()

    def _swapped(self, earlier: Game) -> Game:
        """The round starts from the place that it would have started from."""
        seating = self.seating
        if self.outcomes and self.outcomes[-1].loser in seating.order:
            return self._but(turn=seating.next_after(self.outcomes[-1].loser, self.playing))
        turn = seating.order[earlier.seating.order.index(earlier.turn)]
        return self._but(turn=turn, first_seat=self.first_seat if self.begun else turn)

    def _seated(self) -> Game:
        """Between rounds, those who were waiting take their places."""
        seating = self.seating
        if self.moves or self.result or (self.begun and seating.order == seating.next_order):
            return self
        order = seating.next_order
        game = self._but(
            seating=replace(seating, order=order), took_part=tuple(dict.fromkeys(self.took_part + order))
        )
        if not self.begun:
            rounds = 2 * len(order) if self.house.finish is Finish.FIXED else None
            losses = tuple(min(player.handicap, self.house.limit - 1) for player in self.players)
            return game._but(losses=losses, rounds=rounds)._counted()
        level = max((self.losses[seat] for seat in self.active), default=0)
        losses = tuple(
            self.losses[seat] if seat in self.took_part else level for seat in range(len(self.players))
        )
        return game._but(losses=losses)._counted()

    def _counted(self) -> Game:
        """Who is still in. If too few are left to play, nobody is skipped any more."""
        everyone_stays = self.house.finish is Finish.FIXED
        active = tuple(
            seat for seat in self.seating.order if everyone_stays or self.losses[seat] < self.house.limit
        )
        game = self._but(active=active)
        if self.seating.skipped and not game._enough(game.playing):
            game = game._but(seating=replace(self.seating, skipped=frozenset()))
        return game

    def _decided(self) -> Game:
        if len(self.outcomes) != self.rounds and len(self.active) > 1:
            return self
        contenders = [seat for seat in self.active if not self._sat_out(seat)] or self.active
        fewest = min(self.losses[seat] for seat in contenders)
        return self._but(result=tuple(seat for seat in contenders if self.losses[seat] == fewest))

    def _sat_out(self, seat: int) -> bool:
        """Whoever missed most of the rounds had few chances to lose, and so cannot win."""
        edition = self.last.edition if self.last else EDITION
        return edition >= 3 and 2 * sum(seat in each.seats for each in self.outcomes) < len(self.outcomes)

    def _with_someone_to_move(self) -> Game:
        last = self.moves[-1].seat if self.moves else None
        if self.challenged or self.result or (self.turn in self.playing and self.turn != last):
            return self
        return self._but(turn=self.seating.next_after(self.turn if last is None else last, self.playing))

    def _enough(self, seats: tuple[int, ...]) -> bool:
        people = [seat for seat in range(len(self.players)) if self.players[seat].level is None]
        return len(seats) >= MIN_PLAYERS and (not people or any(seat in people for seat in seats))

    def _next_game(self) -> Game:
        order = self.seating.next_order
        if not self._enough(order):
            raise IllegalMove(Refusal.TOO_FEW_TO_START)
        first = (
            order[(order.index(self.first_seat) + 1) % len(order)] if self.first_seat in order else order[0]
        )
        game = Game(self.house, self.seating, self.dictionary, first, first)
        game = game._but(number=self.number + 1, earlier_wins=self.wins, last_word=self.last_word)
        game = game._but(rulings=self.standing, standing=self.standing)
        for arrangement in self.deferred:
            if arrangement.seat is None or arrangement.seat in order:
                game = game._agreed(arrangement)
        return game._seated()._with_someone_to_move()
