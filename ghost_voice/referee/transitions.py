"""Every transition of the dialogue: a state and an intent in, the next state and what happened out.

An intent is tried in these places, and the first that takes it ends the matter.

1. `_anywhere` has what comes before any question: a pause, silence, and doubt about what was meant.
2. `_answering`, or `setting_up`, has what answers the open question. Anything else leaves it open.
3. A command goes to the handler in its record, in `commands/`.
4. `_playing` has moves and changes to the table. Whatever changes the game closes any question.

An intent that would be costly if it were a slip leads to `Confirming`. A yes, or the same intent again,
carries it out. No question can loop: each is dropped after `MOST_TRIES`, or is put in other words.
"""

from dataclasses import replace

from ghost_voice.referee import roster, setting_up
from ghost_voice.referee.commands import COMMANDS, Care, risks_a_loss
from ghost_voice.referee.commands.looking_up import look_up
from ghost_voice.referee.commands.rulings import rule_on
from ghost_voice.referee.events import Refused, Remark
from ghost_voice.referee.expectation import Lesson, Stage
from ghost_voice.referee.intents import (
    COMPUTER,
    Choice,
    Command,
    Defining,
    Doubt,
    Intent,
    Letter,
    Naming,
    Rearranging,
    Ruling,
    Silence,
    Source,
    Spelling,
    Teaming,
    TooLate,
    Unclear,
)
from ghost_voice.referee.lineup import is_rude_name
from ghost_voice.referee.states import (
    AwaitingDefence,
    AwaitingMove,
    CheckingDefence,
    Confirming,
    DidYouMean,
    Paused,
    Question,
    SetupQuestion,
    WhatName,
    WhichEnd,
    WhichLetter,
)
from ghost_voice.referee.turn import Transition, Turn, ask, restated, resting
from ghost_voice.rules import Change, End, Game, IllegalMove, Name, Refusal, Variant

MOST_TRIES = 2
_ENDS = {Command.FRONT: End.FRONT, Command.BACK: End.BACK}
_GIVING_UP = (Command.CONCEDE, Command.SURRENDER)
_STOPPING = (Command.QUIT, Command.PAUSE, Command.PLAY_AGAIN, Command.DISCARD, *_GIVING_UP)


def transition(turn: Turn) -> Transition:
    try:
        return _anywhere(turn) or (
            _at_set_up(turn) if turn.setting_up else _answering(turn) or _playing(turn)
        )
    except IllegalMove as illegal:
        return Transition(turn.without_question, (Refused(illegal.refusal, illegal.name),))


def carrying_on(state: DidYouMean | Confirming) -> tuple[Command, ...]:
    """To a question about stopping, "carry on" is a no."""
    return (Command.RESUME,) if state.intent in _STOPPING else ()


def _anywhere(turn: Turn) -> Transition | None:
    state, deliberate = turn.state, turn.source.deliberate
    match state, turn.intent:
        case Paused(then), Command.RESUME:
            return Transition(then, (restated(then),))
        case Paused(), Command.QUIT if deliberate:
            return turn.says(Remark.GOODBYE, request=Command.QUIT)
        case Paused(), _:
            return turn.says(Remark.STILL_PAUSED) if deliberate else turn.says()
        case CheckingDefence(reminded=False) | SetupQuestion(reminded=False), Silence.LAPSE:
            return ask(replace(state, reminded=True))
        case _, Silence.LAPSE:
            return Transition(turn.without_question)
        case DidYouMean() | Confirming(), Command.RESUME if carrying_on(state):
            return transition(turn.meaning(Command.NO))
        case DidYouMean(), _:
            return _after_did_you_mean(state, turn)
        case _, Doubt((meant,)) if not _has_its_own_question(meant, turn):
            return ask(DidYouMean(meant, state, _undoes_a_loss(meant, turn)))
    return None


def _has_its_own_question(meant: Intent, turn: Turn) -> bool:
    if isinstance(turn.state, Confirming) and _says_again(turn.state, turn.intent):
        return True
    if turn.setting_up or turn.source is not Source.VOICE:
        return False
    read_back = turn.game.challenged and not isinstance(turn.state, CheckingDefence)
    return isinstance(meant, Letter) or (isinstance(meant, Spelling | Naming) and read_back)


def _undoes_a_loss(meant: Intent, turn: Turn) -> bool:
    """Then the one question asks the table about that too."""
    try:
        if isinstance(meant, Letter) and meant.mend and not turn.setting_up:
            return turn.proposer.mend(meant).stake is not None
        return meant is Command.UNDO and not turn.setting_up and turn.proposer.undo().stake is not None
    except IllegalMove:
        return False


def _after_did_you_mean(state: DidYouMean, turn: Turn) -> Transition | None:
    earlier, intent = replace(turn, state=state.then), turn.intent
    # Two guesses alike are as good as a yes, except for a loss.
    guessed_again = intent == Doubt((state.intent,)) and not risks_a_loss(state.intent, turn.heard.under)
    # To "change it to E?", an E is no new move.
    its_letter = isinstance(intent, Letter) and replace(intent, mend=True) == state.intent
    if intent in (Command.YES, state.intent) or guessed_again or its_letter:
        return transition(replace(earlier.meaning(state.intent), confirmed=True))
    if intent in (Command.NO, Command.NEITHER):
        nothing = () if isinstance(state.then, Question) else (Remark.NOTHING_CHANGES,)
        return earlier.says(*nothing, earlier.restated)
    if isinstance(intent, Doubt) or intent is Command.NOT_A_WORD:  # which may offer a challenge
        done = transition(earlier)
        if not isinstance(done.state, DidYouMean):
            return done
        if state.tries >= MOST_TRIES:
            return earlier.says(Remark.NOT_UNDERSTOOD)
        return ask(replace(done.state, tries=state.tries + 1))
    record = COMMANDS[intent] if isinstance(intent, Command) else None
    if (
        record
        and record.care is Care.HARMLESS
        and record.handle
        and (Stage.COUNT in record.stages or not turn.setting_up)
    ):
        return record.handle(turn)
    if isinstance(intent, Unclear) or intent is Silence.UNKNOWN:
        return turn.says(Remark.NOT_UNDERSTOOD)
    return transition(earlier)


def _at_set_up(turn: Turn) -> Transition:
    record = COMMANDS[turn.intent] if isinstance(turn.intent, Command) else None
    if record and record.handle and Stage.COUNT in record.stages:
        return record.handle(turn)
    return setting_up.answer(turn)


def _answering(turn: Turn) -> Transition | None:
    state, game, intent = turn.state, turn.game, turn.intent
    rest, spoken = resting(game), turn.source is Source.VOICE
    match state, intent:
        case WhichLetter((only,)), Command.YES:
            return _settled(replace(only, mend=state.mend), turn)
        case WhichLetter(options), Letter():
            # "Bravo" alone keeps what the question already knew: which end, and whether it mends.
            ends = {
                each.end for each in [each for each in options if each.letter == intent.letter] or options
            }
            end = intent.end or (ends.pop() if len(ends) == 1 else None)
            return _settled(Letter(intent.letter, end, state.mend), turn)
        case WhichLetter(options), Command() if (
            len(sided := [each for each in options if each.end is _ENDS.get(intent, False)]) == 1
        ):
            return _settled(replace(sided[0], mend=state.mend), turn)
        case WhichLetter(tries=tries) | WhichEnd(tries=tries), Command.YES | Doubt((Letter(), *_)) if (
            tries >= MOST_TRIES
        ):
            return Transition(rest, (Remark.TRY_A_WORD,))
        case WhichLetter(options, mend, tries), Doubt((Letter(), *_) as doubted):
            end = options[0].end if options else None
            again = tuple(
                Letter(each.letter, each.end or end, mend) for each in doubted if isinstance(each, Letter)
            )
            return ask(WhichLetter(again, mend, tries + 1))
        case WhichLetter(tries=tries) | WhichEnd(tries=tries), Command.YES:
            return ask(replace(state, tries=tries + 1))
        case WhichLetter((_, *_), mend=True), Command.NO | Command.NEITHER:
            return ask(WhichLetter((), mend=True))
        case WhichEnd(letter), Command.FRONT | Command.BACK as side:
            return _letter(Letter(letter, _ENDS[side]), turn)
        case WhichEnd(letter, tries), Letter(end=None):
            return (
                ask(WhichEnd(intent.letter, tries + 1))
                if tries < MOST_TRIES
                else Transition(rest, (Remark.SAY_IT_AGAIN,))
            )
        case WhichEnd(), Letter():
            return _letter(replace(intent, mend=False), turn)
        case WhichLetter(mend=False) | WhichEnd(), Command.NO | Command.NEITHER:
            return Transition(rest, (Remark.SAY_IT_AGAIN,))
        case Confirming(wanted), _ if intent is Command.YES or _says_again(state, intent):
            return _playing(replace(turn.meaning(wanted), state=rest, confirmed=True))
        case (
            Confirming(Rearranging() as wanted),
            Command.NO | Letter(mend=True) | Doubt((Letter(mend=True), *_)),
        ) if _names_someone_new(state, game):
            return ask(WhatName(wanted))  # it is likelier misheard than regretted, and "no, Bea" is no B
        case WhatName(), Rearranging(Change.JOIN, ""):
            return Transition(rest, (Remark.NOTHING_CHANGES, Remark.POSITION))
        case WhatName(wanted), Choice(name, mend=False) if named := _with_name(wanted, name):
            return _arranged(named, turn.meaning(named))
        case WhatName(), Choice() | Unclear() | Silence.UNKNOWN:
            return turn.says(Remark.SPELL_OR_TYPE)
        case WhichLetter() | Confirming() | WhatName(), Command.NO | Command.NEITHER:
            return Transition(rest, (Remark.NOTHING_CHANGES, Remark.POSITION))
        case CheckingDefence(letters), _ if intent in (Command.YES, Spelling(letters), Naming(letters)):
            return turn.proposes(turn.proposer.defend(letters))
        case CheckingDefence(), Command.NO | Command.NEITHER | Letter(mend=True):
            return Transition(rest, (Remark.SPELL_IT_AGAIN,))
        case CheckingDefence(letters), Spelling(more) | Letter(more, mend=False) if _goes_on(
            intent, game, spoken
        ):
            # Someone who stopped to think goes on. A stray letter does not spoil a finished word.
            words = turn.proposer.words
            stray = game.allows(letters, words) and not game.allows(letters + more, words)
            return turn.says() if stray else ask(CheckingDefence(letters + more))
        case AwaitingMove(just_heard=True, runner_up=runner_up), Command.NO:
            return ask(WhichLetter((runner_up,) if runner_up else (), mend=True))
    return None


def _playing(turn: Turn) -> Transition:
    game, intent = turn.game, turn.intent
    match intent:
        case Command() if handle := COMMANDS[intent].handle:
            return handle(turn)
        case Unclear():
            return turn.says(Remark.NOT_UNDERSTOOD if turn.source.deliberate else Remark.UNCLEAR)
        case Doubt((Spelling() | Naming() as defence,)):  # which is read back in any case
            return transition(turn.meaning(defence))
        case Doubt(options) if letters := tuple(each for each in options if isinstance(each, Letter)):
            return ask(WhichLetter(letters, letters[0].mend))
        case Letter(mend=True):
            return _letter(intent, turn)
        case Naming(word) if game.challenged:
            return Transition(AwaitingDefence(word), (Remark.SPELL_IT,))
        case Spelling(spelled) | Letter(spelled) if game.challenged:
            return _defence(spelled, turn.by_a_person())
        case Letter():
            return _letter(intent, turn)
        case Spelling(spelled) if game.over or spelled == game.fragment:
            return turn.says(Remark.POSITION)
        case Spelling(spelled):
            longer = game.house.variant.fits(spelled, game.fragment)
            return turn.says(Remark.ONE_AT_A_TIME if longer else Remark.MISQUOTED, Remark.POSITION)
        case TooLate():
            return turn.says(Remark.TOO_LATE, Remark.POSITION)
        case Defining():
            return look_up(turn, intent)
        case Ruling():
            return rule_on(turn, intent)
        case Rearranging(Change.JOIN, name) if not (Name(name) or intent.value):
            return ask(WhatName(intent))
        case Rearranging() | Teaming():
            return _arranged(intent, turn)
    return turn.says(Remark.UNKNOWN_LINE) if turn.source.deliberate else turn.says()


def _arranged(wanted: Rearranging | Teaming, turn: Turn) -> Transition:
    game, proposal = turn.game, turn.proposer.arrange(wanted)
    known = {member for player in game.players for member in Name(player.name).members}
    for name in Name(proposal.arrangement.name if proposal.arrangement else "").members:
        if name not in known and is_rude_name(
            name, lambda word: turn.play.knowledge.unfit(word, game.adults)
        ):
            raise IllegalMove(Refusal.RUDE_NAME)
    return turn.proposes(proposal)


def _defence(spelled: str, turn: Turn) -> Transition:
    """On CARB, "O, N" is the rest of CARBON, and no reason to lose."""
    game, fragment = turn.game, turn.game.fragment
    # In Superghost, a word's first letters need not be the fragment's.
    begun = spelled[0] == fragment[0] or game.house.variant is Variant.SUPERGHOST
    if not begun and game.allows(fragment + spelled, turn.proposer.words):
        return ask(CheckingDefence(fragment + spelled))
    if turn.source is Source.VOICE:
        return ask(CheckingDefence(spelled))
    return turn.proposes(turn.proposer.defend(spelled))


def _letter(letter: Letter, turn: Turn) -> Transition:
    game, proposer = turn.game, turn.proposer
    if letter.mend:
        done, last = turn.meaning(letter).proposes(proposer.mend(letter)), proposer.last_letter()
        before = last[0].before if last and done.change and not turn.heard.second_thought else None
        lesson = Lesson(before.player or "", before.fragment, letter.letter) if before else None
        return replace(done, lesson=lesson)
    turn.by_a_person()
    if letter.end is None and letter.letter + game.fragment != game.fragment + letter.letter:
        return ask(WhichEnd(letter.letter))
    return turn.proposes(proposer.add(letter.letter, letter.end or End.BACK))


def _settled(letter: Letter, turn: Turn) -> Transition:
    done = _letter(letter, replace(turn, heard=replace(turn.heard, runner_up=None)))
    if letter.mend:
        return done
    return replace(done, lesson=Lesson(turn.game.player or "", turn.game.fragment, letter.letter))


def _says_again(state: Confirming, intent: Intent) -> bool:
    if isinstance(intent, Doubt) and len(intent.options) == 1:
        intent = intent.options[0]
    return intent == state.intent or (intent in _GIVING_UP and state.intent in _GIVING_UP)


def _goes_on(intent: Spelling | Letter, game: Game, spoken: bool) -> bool:
    """Rather than beginning again."""
    if isinstance(intent, Letter):
        return spoken
    return intent.goes_on or (spoken and not game.house.variant.fits(intent.letters, game.fragment))


def _names_someone_new(state: Confirming, game: Game) -> bool:
    made = state.arrangement
    if made is None or made.change not in (Change.JOIN, Change.RENAME):
        return False
    return not made.value and game.seating.seat_of(made.name) is None


def _with_name(wanted: Rearranging, said: str) -> Rearranging | None:
    """None if what was said is no name."""
    if said == roster.COMPUTER and wanted.change is Change.JOIN:
        return replace(wanted, player=COMPUTER)
    if not Name(said) or any(
        each in said for each in (roster.COMPUTER, roster.SAME, roster.NUMBERS, roster.FIXED, roster.EVERYONE)
    ):
        return None
    return replace(wanted, value=said) if wanted.change is Change.RENAME else replace(wanted, player=said)
