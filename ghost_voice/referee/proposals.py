"""Turns an intent that changes the game into the plays that do it, and the events that tell of them."""

from dataclasses import dataclass, replace

from ghost_voice.referee.arranging import arranged
from ghost_voice.referee.events import Arranged, CannotDefend, Event, LossTakenBack, Remark, Remembered
from ghost_voice.referee.intents import Letter, Rearranging, Teaming
from ghost_voice.referee.states import Stake
from ghost_voice.rules import (
    EDITION,
    Arrangement,
    Change,
    End,
    Game,
    IllegalMove,
    Kind,
    Play,
    Reason,
    Record,
    Refusal,
    Step,
    UndoOrRedo,
    WordList,
)

TAKE_BACK = Play(Kind.TAKE_BACK)
_TOLD = {Kind.ADD: Remark.LETTER_ADDED, Kind.CHALLENGE: Remark.CHALLENGED}
LOST = (Remark.ROUND_LOST, Remark.NEXT_ROUND)


@dataclass(frozen=True)
class Proposal:
    change: Step | UndoOrRedo
    events: tuple[Event, ...]
    stake: Stake | None = None  # if there is one, and the intent was spoken, it is confirmed first
    word: str = ""  # that the table would rule on
    arrangement: Arrangement | None = None


@dataclass(frozen=True)
class Proposer:
    """Every method raises `IllegalMove` or returns a proposal. None changes anything."""

    record: Record
    words: WordList

    @property
    def game(self) -> Game:
        return self.record.game

    def add(self, letter: str, end: End) -> Proposal:
        return self._of(*self._adding(self.game, letter, end))

    def challenge(self) -> Proposal:
        game, proposal = self.game, self._of(Play(Kind.CHALLENGE))
        if (defender := game.moves[-1].seat) in game.seating.skipped:
            return self._of(Play(Kind.DISCARD), lead=(CannotDefend(game.name(defender)), Remark.DISCARDED))
        return proposal

    def surrender(self) -> Proposal:
        if self.game.challenged:
            return self.concede()
        return replace(self._of(Play(Kind.SURRENDER)), stake=Stake.SURRENDER)

    def concede(self) -> Proposal:
        return replace(self._of(Play(Kind.CONCEDE)), stake=Stake.CONCEDE)

    def call_word(self) -> Proposal:
        return self._of(Play(Kind.CALL_WORD))

    def discard(self) -> Proposal:
        return replace(self._of(Play(Kind.DISCARD), lead=(Remark.DISCARDED,)), stake=Stake.DISCARD)

    def play_again(self) -> Proposal:
        proposal = self._of(Play(Kind.PLAY_AGAIN), lead=(Remark.NEW_GAME,))
        return replace(proposal, stake=None if self.game.over else Stake.NEW_GAME)

    def arrange(self, wanted: Rearranging | Teaming) -> Proposal:
        game = self.game
        gist, made = arranged(wanted, game, self.words.name)
        plays = [Play(Kind.ARRANGE, arrangement=each) for each in made]
        after = game.after(*plays)
        if after.challenged and after.speaker in after.seating.skipped:  # nobody is there to defend
            plays, after = [*plays, Play(Kind.DISCARD)], after.after(Play(Kind.DISCARD))
        former = gist.name if gist.seat is None else game.name(gist.seat)
        told = Arranged(gist, former, discarded=bool(game.moves) and not after.moves and not after.over)
        then = Remark.NEXT_ROUND if after.over and not game.over else Remark.POSITION
        return Proposal(Step(tuple(plays)), (told, then), Stake.ARRANGE, arrangement=gist)

    def mend(self, letter: Letter) -> Proposal:
        found = self.last_letter()
        if found is None:
            raise IllegalMove(Refusal.NOTHING_TO_CORRECT)
        added, depth = found
        assert added.before
        end = letter.end or added.moves[-1].end
        if end.add(added.before.fragment, letter.letter) == added.fragment:
            raise IllegalMove(Refusal.SAME_LETTER)
        spared, instead = self._spared(added), self._adding(added.before, letter.letter, end)
        proposal = self._of(*self._in_place_of(depth, instead), lead=(Remark.CORRECTED, *spared))
        return replace(proposal, stake=Stake.CORRECT_LOSS if spared else None)

    def last_letter(self) -> tuple[Game, int] | None:
        """The game just after a person's letter, and how many plays lead back to before it.

        Only the referee's own call, a computer's replies and changes to the table may have come since.
        """
        game, depth = self.game, 1
        while game.before and game.last:
            if game.last.seat is not None and not self._by_computer(game.last):
                return (game, depth) if game.last.kind is Kind.ADD else None
            if game.last.kind in (Kind.DISCARD, Kind.PLAY_AGAIN) or _is_leaving(game.last):
                return None
            game, depth = game.before, depth + 1
        return None

    def defend(self, word: str) -> Proposal:
        return self._of(Play(Kind.DEFEND, word, self.game.allows(word, self.words)))

    def undo(self) -> Proposal:
        spared = self._spared(self.record.after(UndoOrRedo.UNDO).game)
        return Proposal(
            UndoOrRedo.UNDO, (Remark.UNDONE, *spared, Remark.POSITION), Stake.UNDO_LOSS if spared else None
        )

    def redo(self) -> Proposal:
        later = self.record.after(UndoOrRedo.REDO).game
        lost = len(later.outcomes) > len(self.game.outcomes) and not later.moves
        return Proposal(UndoOrRedo.REDO, (Remark.REDONE, *(LOST if lost else (Remark.POSITION,))))

    def _spared(self, earlier: Game) -> tuple[LossTakenBack, ...]:
        undone = self.game.outcomes[len(earlier.outcomes) :] if earlier.number == self.game.number else ()
        return tuple(LossTakenBack(self.game.name(each.loser)) for each in undone)

    def overrule(self, allowed: bool) -> Proposal:
        word, rewind, replay = self._dispute(allowed)
        plays = self._in_place_of(rewind, [Play(Kind.RULING, word, allowed), *replay])
        stake = Stake.ALLOW_WORD if allowed else Stake.REJECT_WORD
        return replace(self._of(*plays, lead=(Remark.OVERRULED,)), stake=stake, word=word)

    def remember(self, word: str, allowed: bool) -> Proposal:
        """Rules on a word for good, and redoes the verdict that hangs on it. With no word, on "that word"."""
        disputed, rewind, replay = self._dispute(allowed) if self.can_overrule(allowed) else ("", 0, [])
        word = word or disputed or self._that_word()
        if word != disputed:
            rewind, replay = 0, []
            if self.game.moves and word != self._that_word():
                raise IllegalMove(Refusal.NO_RULINGS_NOW)
        if not word:
            raise IllegalMove(Refusal.NO_WORD_TO_RULE_ON)
        if not (word.isascii() and word.isalpha()):
            raise IllegalMove(Refusal.NOT_ONE_WORD)
        if len(word) < self.game.min_length:
            raise IllegalMove(Refusal.TOO_SHORT_TO_CALL)
        plays = self._in_place_of(rewind, [Play(Kind.RULING, word, allowed, lasting=True), *replay])
        stake = Stake.ALWAYS_ALLOW if allowed else Stake.NEVER_ALLOW
        return replace(self._of(*plays, lead=(Remembered(word, allowed),)), stake=stake, word=word)

    def forget(self, word: str) -> Proposal:
        """With no word, the ruling on "that word", or else the latest."""
        ruled = dict(self.game.rulings)
        word = word or (self._that_word() if self._that_word() in ruled else next(reversed(ruled), ""))
        if word not in ruled:
            raise IllegalMove(Refusal.NO_SUCH_RULING)
        return replace(self._forgetting(word), stake=Stake.FORGET_RULING, word=word)

    def forget_all(self) -> Proposal:
        if not self.game.rulings:
            raise IllegalMove(Refusal.NO_SUCH_RULING)
        return replace(self._forgetting(""), stake=Stake.FORGET_RULINGS)

    def _forgetting(self, word: str) -> Proposal:
        return self._of(Play(Kind.FORGET, word, lasting=True), lead=(Remembered(word, None),))

    def _that_word(self) -> str:
        """The one last ruled on, unless a round has ended since."""
        game = self.game
        while game.before and game.last and not game.just_lost:
            if game.last.kind is Kind.RULING:
                return game.last.text
            game = game.before
        return self.game.last_word

    def can_overrule(self, allowed: bool) -> bool:
        try:
            self._dispute(allowed)
        except IllegalMove:
            return False
        return True

    def _dispute(self, allowed: bool) -> tuple[str, int, list[Play]]:
        """The disputed word, how many plays to take back, and what to play in their place."""
        game, rewind = self.game, 1
        # A computer may have played on, or someone sat down, before the table could object.
        while game.before and game.last and self._can_be_passed_over(game.last):
            if allowed and len(game.fragment) >= game.min_length:
                break
            game, rewind = game.before, rewind + 1
        if allowed and len(game.fragment) >= game.min_length:
            return game.fragment, rewind - 1, [Play(Kind.CALL_WORD)]
        if game.last and game.last.kind in (Kind.CALL_WORD, Kind.DEFEND):
            outcome = game.outcomes[-1]
            if outcome.reason is Reason.COMPLETED and not allowed:
                return outcome.word, rewind, []
            if outcome.reason is (Reason.NOT_A_WORD if allowed else Reason.DEFENDED):
                return outcome.word, rewind, [Play(Kind.DEFEND, outcome.word, allowed)]
        raise IllegalMove(Refusal.NOTHING_TO_OVERRULE)

    def _in_place_of(self, depth: int, plays: list[Play]) -> list[Play]:
        """Takes back so many plays and makes these. Any that outlast a correction are made again."""
        game, kept = self.game, []
        for _ in range(depth):
            assert game.before and game.last
            kept += [replace(game.last, edition=EDITION)] if _outlasts_a_correction(game.last) else []
            game = game.before
        return [*[TAKE_BACK] * depth, *plays, *reversed(kept)]

    def _can_be_passed_over(self, play: Play) -> bool:
        if _outlasts_a_correction(play):
            return not _is_leaving(play)
        return play.kind is Kind.ADD and self._by_computer(play)

    def _by_computer(self, play: Play) -> bool:
        return play.seat is not None and self.game.players[play.seat].level is not None

    def _adding(self, game: Game, letter: str, end: End) -> list[Play]:
        added = Play(Kind.ADD, end.add(game.fragment, letter), end=end)
        completed = not game.house.table_calls and game.allows(added.text, self.words)
        return [added, Play(Kind.CALL_WORD)] if completed else [added]

    def _of(self, *plays: Play, lead: tuple[Event, ...] = ()) -> Proposal:
        game, signed = self.game, []
        told: tuple[Event, ...] = (Remark.POSITION,)
        for play in plays:
            signed.append(game.signed(play))
            game = game.after(signed[-1])
            if not _outlasts_a_correction(play):
                said = _TOLD.get(play.kind, Remark.POSITION)
                told = LOST if game.just_lost and play.kind is not Kind.TAKE_BACK else (said,)
        return Proposal(Step(tuple(signed)), (*lead, *told))


def _is_leaving(play: Play) -> bool:
    made = play.arrangement
    return made is not None and (
        made.change is Change.LEAVE or (made.change is Change.TEAM and made.other is not None)
    )


def _outlasts_a_correction(play: Play) -> bool:
    return play.arrangement is not None or play.lasting
