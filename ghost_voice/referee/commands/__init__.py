"""Each command is one record: its wordings, its help, its handler, and when it is legal or confirmed.

To add one, give it a name in `intents.Command` and a record in one of these files. The keyboard, the
recognizers and docs/what-to-say.md all read the records.
"""

from ghost_voice.referee.commands import answers, looking_up, playing, rules_questions, rulings, sitting
from ghost_voice.referee.commands.record import Care, CommandRecord
from ghost_voice.referee.expectation import Expectation, Stage
from ghost_voice.referee.intents import Command, Intent, Letter, Naming, Spelling

__all__ = ["ANSWERS", "COMMANDS", "EVERYDAY", "Care", "CommandRecord", "risks_a_loss"]

_FILES = (playing, looking_up, rules_questions, rulings, sitting, answers)
COMMANDS: dict[Command, CommandRecord] = {
    record.command: record for file in _FILES for record in file.RECORDS
}
EVERYDAY = tuple(command for command in Command if COMMANDS[command].everyday)
ANSWERS = tuple(command for command in Command if COMMANDS[command].is_answer)


def risks_a_loss(intent: Intent, expected: Expectation) -> bool:
    """Whether it could end the round. A guess at such an intent is asked about, however good a guess."""
    match intent:
        case Command.YES:
            return bool(expected.spelled) or expected.yes_may_lose
        case Command():
            return COMMANDS[intent].may_lose
        case Letter(mend=False) | Spelling() | Naming() if expected.stage is Stage.DEFENCE:
            return True
        case Letter(letter, end, mend) if not expected.table_calls:
            fragment = expected.mendable if mend and expected.mendable is not None else expected.fragment
            return any(
                expected.allows(each.add(fragment, letter))
                for each in ([end] if end else expected.variant.ends)
            )
    return False
