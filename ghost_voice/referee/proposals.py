"""Turns an intent that changes the game into the plays that do it, and what to say about them."""

from collections.abc import Collection
from dataclasses import dataclass, replace

from ghost_voice.referee.announcements import Line, Spelled, Topic
from ghost_voice.referee.lines import Wording
from ghost_voice.rules import (
    MIN_LENGTH,
    End,
    Game,
    IllegalMove,
    Kind,
    Play,
    Reason,
    Record,
    Step,
    Travel,
    WordList,
)

TAKE_BACK = Play(Kind.TAKE_BACK)
_AGREE = "Does everyone agree?"


@dataclass(frozen=True)
class Proposal:
    change: Step | Travel
    line: Line
    topic: Topic = Topic.READBACK
    check: Line = ()  # asked first, if the intent was spoken


@dataclass(frozen=True)
class Proposer:
    """Every method raises `IllegalMove` or returns a proposal. None changes anything."""

    record: Record
    words: WordList
    wording: Wording
    computers: Collection[str]

    @property
    def game(self) -> Game:
        return self.record.game

    def add(self, letter: str, end: End) -> Proposal:
        return self._of(*self._adding(self.game, end.add(self.game.fragment, letter)))

    def mend(self, letter: str, end: End | None) -> Proposal:
        found = self.last_letter()
        if found is None:
            raise IllegalMove("There is no letter to correct now. To take back the last move, say undo.")
        added, depth = found
        assert added.before
        earlier = added.before.fragment
        end = end or (End.BACK if added.fragment.startswith(earlier) else End.FRONT)
        if end.add(earlier, letter) == added.fragment:
            raise IllegalMove("That is the letter I have.")
        plays = [TAKE_BACK] * depth + self._adding(added.before, end.add(earlier, letter))
        proposal = self._of(*plays, lead="Corrected. ")
        if len(self.game.outcomes) > len(added.outcomes):
            return replace(proposal, check=(f"That takes back a loss. Was it misheard? {_AGREE}",))
        return proposal

    def last_letter(self) -> tuple[Game, int] | None:
        """The game just after a person's letter, and how many plays lead back to before it.

        Only the referee's own call and a computer's replies may have come since.
        """
        game, depth = self.game, 1
        while game.before and game.last:
            by_computer = game.before.player in self.computers
            if game.last.kind is Kind.ADD and not by_computer:
                return game, depth
            if not by_computer and game.last.kind not in (Kind.CALL_WORD, Kind.RULING):
                return None
            game, depth = game.before, depth + 1
        return None

    def challenge(self) -> Proposal:
        return self._of(Play(Kind.CHALLENGE))

    def defend(self, word: str) -> Proposal:
        proposal = self._of(Play(Kind.DEFEND, word, self.game.allows(word, self.words)))
        return replace(proposal, check=(Spelled(word), ". Is that right?"))

    def concede(self) -> Proposal:
        return replace(self._of(Play(Kind.CONCEDE)), check=(f"{self.game.player}, do you concede?",))

    def surrender(self) -> Proposal:
        if self.game.challenged:
            return self.concede()
        return replace(self._of(Play(Kind.SURRENDER)), check=(f"{self.game.player}, do you surrender?",))

    def call_word(self) -> Proposal:
        return self._of(Play(Kind.CALL_WORD))

    def discard(self) -> Proposal:
        proposal = self._of(Play(Kind.DISCARD), lead="Round discarded, with no loss. ")
        return replace(proposal, check=("Discard this round?",))

    def play_again(self) -> Proposal:
        proposal = self._of(Play(Kind.PLAY_AGAIN), lead="New game. ")
        if self.game.over:
            return proposal
        return replace(proposal, check=("This game is not over. Start a new one?",))

    def undo(self) -> Proposal:
        earlier = self.record.after(Travel.UNDO).game
        proposal = Proposal(Travel.UNDO, ("Undone. ", *self.wording.position(earlier)))
        if len(earlier.outcomes) < len(self.game.outcomes):
            return replace(proposal, check=(f"That takes back a loss. {_AGREE}",))
        return proposal

    def redo(self) -> Proposal:
        later = self.record.after(Travel.REDO).game
        if len(later.outcomes) > len(self.game.outcomes) and not later.moves:
            return Proposal(Travel.REDO, ("Redone. ", *self.wording.verdict(later)), Topic.VERDICT)
        return Proposal(Travel.REDO, ("Redone. ", *self.wording.position(later)))

    def overrule(self, allowed: bool) -> Proposal:
        word, rewind, replay = self._dispute(allowed)
        plays = [*[TAKE_BACK] * rewind, Play(Kind.RULING, word, allowed), *replay]
        verdict = "counts" if allowed else "does not count"
        proposal = self._of(*plays, lead="The table overrules the list. ")
        return replace(proposal, check=(Spelled(word), f" {verdict} as a word. {_AGREE}"))

    def _dispute(self, allowed: bool) -> tuple[str, int, list[Play]]:
        """The disputed word, how many plays to take back, and what to play in their place."""
        game, rewind = self.game, 1
        # A computer may have played on before the table could object.
        while (
            game.before and game.last and game.last.kind is Kind.ADD and game.before.player in self.computers
        ):
            if allowed and len(game.fragment) >= MIN_LENGTH:
                break
            game, rewind = game.before, rewind + 1
        if allowed and len(game.fragment) >= MIN_LENGTH:
            return game.fragment, rewind - 1, [Play(Kind.CALL_WORD)]
        if game.last and game.last.kind in (Kind.CALL_WORD, Kind.DEFEND):
            outcome = game.outcomes[-1]
            if outcome.reason is Reason.COMPLETED and not allowed:
                return outcome.word, rewind, []
            if outcome.reason is (Reason.NOT_A_WORD if allowed else Reason.DEFENDED):
                return outcome.word, rewind, [Play(Kind.DEFEND, outcome.word, allowed)]
        raise IllegalMove("There is no ruling like that to overturn just now.")

    def _adding(self, game: Game, fragment: str) -> list[Play]:
        completed = not game.house.table_calls and game.allows(fragment, self.words)
        return [Play(Kind.ADD, fragment), *[Play(Kind.CALL_WORD)] * completed]

    def _of(self, *plays: Play, lead: str = "") -> Proposal:
        game = self.game.after(*plays)
        line, topic = self.wording.position(game), Topic.READBACK
        if game.before and len(game.outcomes) > len(game.before.outcomes):
            line, topic = self.wording.verdict(game), Topic.VERDICT
        elif plays[-1].kind is Kind.ADD:
            line = self.wording.readback(game)
        elif plays[-1].kind is Kind.CHALLENGE:
            line = self.wording.challenge(game)
        return Proposal(Step(plays), (lead, *line), topic)
