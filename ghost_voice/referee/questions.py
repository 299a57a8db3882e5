"""The one open question, and what would answer it."""

from dataclasses import dataclass, replace

from ghost_voice.referee.announcements import Line
from ghost_voice.referee.intents import Command, Intent, Letter
from ghost_voice.referee.proposals import Proposal
from ghost_voice.rules import End

_ENDS = {Command.FRONT: End.FRONT, Command.BACK: End.BACK}


@dataclass(frozen=True)
class Question:
    line: Line
    options: tuple[Letter | Command, ...] = ()  # for a doubt
    proposal: Proposal | None = None  # for a yes or no
    defence: str = ""  # the spelling read back, which waits for its answer however long that takes
    sure: bool = False  # the answer counts as confirmed

    @property
    def letters(self) -> list[Letter]:
        return [each for each in self.options if isinstance(each, Letter)]

    @property
    def answers(self) -> tuple[Intent, ...]:
        which_end = len({each.end for each in self.letters}) > 1
        return (*self.options, Command.YES, Command.NO, Command.NEITHER, *(_ENDS if which_end else ()))

    def letter_meant(self, answer: Intent) -> Letter | None:
        """For a question about a letter, the move that this answer settles on."""
        if isinstance(answer, Command) and answer in _ENDS:
            named = [each for each in self.letters if each.end is _ENDS[answer]]
            return named[0] if len(named) == 1 else None
        if not (isinstance(answer, Letter) and self.letters):
            return None
        # "Bravo" alone keeps what the question already knew: which end, and whether it mends.
        alike = [each for each in self.letters if each.letter == answer.letter] or self.letters
        ends = {each.end for each in alike}
        end = answer.end or (ends.pop() if len(ends) == 1 else None)
        return replace(answer, end=end, mend=self.letters[0].mend)
