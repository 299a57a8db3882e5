"""What answers a question at set-up."""

from dataclasses import replace

from ghost_voice.referee import reseating, roster
from ghost_voice.referee.events import Event, Noted, Refused, Remark
from ghost_voice.referee.intents import Choice, Command, Rearranging, Starting, Teaming, Unclear
from ghost_voice.referee.lineup import listed_names
from ghost_voice.referee.roster import Presets, Rejected
from ghost_voice.referee.states import (
    Answers,
    AskingCount,
    AskingLevel,
    AskingName,
    AskingVariant,
    OfferingResume,
    SetUp,
    SetupQuestion,
)
from ghost_voice.referee.turn import Transition, Turn, ask
from ghost_voice.rules import Change, Finish, Level, Refusal, Variant


def answer(turn: Turn) -> Transition:
    state, presets = turn.state, turn.setting
    assert isinstance(state, SetupQuestion) and isinstance(presets, Presets)
    try:
        return _answer(state, turn, presets)
    except Rejected as rejected:
        return ask(replace(state, misses=state.misses + 1), rejected.why)


def _is_a_count(value: str) -> bool:
    return value.isdecimal() and len(value) < 10


def _answer(state: SetupQuestion, turn: Turn, presets: Presets) -> Transition:
    answers = state.answers

    def going_on(answers: Answers, *told: Event) -> Transition:
        if isinstance(state, OfferingResume):
            return ask(replace(state, answers=answers), *told)
        following = presets.next_after(answers, state)
        if type(following) is type(state) and answers == state.answers:  # no step to go back through
            following = replace(state, misses=0, reminded=False)
        return Transition(following) if isinstance(following, SetUp) else ask(following, *told)

    match state, turn.intent:
        case OfferingResume(), Command.YES | Command.RESUME:
            return Transition(SetUp(None))
        case OfferingResume(), Command.NO | Command.PLAY_AGAIN:
            return ask(AskingCount(answers, state), Remark.STAYS_SAVED)
        case _, Command.NO | Command.UNDO if state.before:
            # Where only a rule is taken back, the same question would seem to have ignored them.
            same = type(state.before) is type(state) and state.before.answers.names == answers.names
            return ask(replace(state.before, misses=0, reminded=False), *([Remark.UNDONE] if same else []))
        case _, Command.UNDO:
            return ask(state, Refused(Refusal.NOTHING_TO_UNDO))
        case _, Choice(value, mend=True) if _is_a_count(value):
            return going_on(*presets.recounted(answers, int(value)))
        case _, Choice(value, mend=True) if state.before and state.last_name:
            mended, noted = presets.named(state.before.answers, value)
            told = replace(noted, instead_of=state.last_name) if isinstance(noted, Noted) else noted
            following = presets.next_after(mended, state.before)
            return Transition(following) if isinstance(following, SetUp) else ask(following, told)
        case _, Choice(roster.SAME):
            return Transition(presets.same_as_last(answers))
        case _, Choice(roster.FIXED):
            return going_on(*presets.agreed(answers, Rearranging(Change.FINISH, value=Finish.FIXED)))
        case _, Rearranging(change) as wanted if change in roster.RULES:
            return going_on(*presets.agreed(answers, wanted))
        case AskingLevel() | AskingVariant(), Rearranging(Change.JOIN, name, after):
            return going_on(*reseating.joined(presets, answers, name, after))
        case AskingLevel() | AskingVariant(), Rearranging(Change.LEAVE, name):
            return going_on(*reseating.left(answers, name))
        case AskingLevel() | AskingVariant(), Rearranging(Change.RENAME, name, value=value):
            return going_on(*reseating.renamed(presets, answers, name, value))
        case AskingLevel() | AskingVariant(), Rearranging(Change.SWAP, name, other):
            return going_on(*reseating.swapped(answers, name, other))
        case AskingLevel() | AskingVariant(), Starting(name):
            return going_on(*reseating.started_by(answers, name))
        case _, Teaming(names):
            return going_on(*presets.teamed(answers, names))
        case AskingCount(), Choice(value) if _is_a_count(value):
            return going_on(*presets.counted(answers, int(value)))
        case AskingCount(), Choice(value) if len(listed_names(value, pair=True)) > 1:
            return going_on(*presets.named(answers, value))
        case AskingName(), Choice(roster.EVERYONE):
            return going_on(*presets.closed(answers))
        case AskingName(), Choice(value):
            return going_on(*presets.named(answers, value))
        case AskingName(), Unclear():
            return Transition(replace(state, misses=state.misses + 1), (Remark.SPELL_OR_TYPE,))
        case AskingLevel(), Choice(value) if value in list(Level):
            return going_on(
                replace(answers, levels=(*answers.levels, Level(value))), Noted((value.capitalize(),))
            )
        case AskingVariant(), Choice(value) if value in list(Variant):
            return going_on(replace(answers, variant=Variant(value)))
    return ask(replace(state, misses=state.misses + 1))
