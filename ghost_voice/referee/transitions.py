"""Every transition of the dialogue: a state and an intent in, the next state and what happened out.

An intent is tried in three places, and the first that takes it ends the matter.

1. `_anywhere` has what works in every state: pausing, silence, the voice, and signs of not being understood.
2. `_setting_up` and `_answering` have what answers the open question. Anything else leaves it open.
3. `_playing` has moves and commands. One that changes the game closes any question.

A spoken intent that would be costly if misheard leads to `Confirming`. A yes, or the same intent again,
carries it out. No question can loop: each is dropped after `MOST_TRIES`, or is put in other words.
"""

from dataclasses import dataclass, replace

from ghost_voice.referee import lookups, roster
from ghost_voice.referee.events import (
    Asked,
    ComputerPlayed,
    Event,
    Noted,
    Refused,
    Remark,
    VoiceChanged,
)
from ghost_voice.referee.expectation import Heard, Lesson
from ghost_voice.referee.intents import (
    ANSWERS,
    VOICE_CHANGES,
    Choice,
    Command,
    Defining,
    Doubt,
    Letter,
    Naming,
    Rearranging,
    Silence,
    Source,
    Spelling,
    Unclear,
)
from ghost_voice.referee.knowledge import Knowledge
from ghost_voice.referee.lineup import listed_names
from ghost_voice.referee.proposals import LOST, Proposal, Proposer
from ghost_voice.referee.roster import Givens, Unfit
from ghost_voice.referee.states import (
    AskingCount,
    AskingLevel,
    AskingName,
    AskingVariant,
    AwaitingDefence,
    AwaitingMove,
    CheckingDefence,
    Confirming,
    GameOver,
    Lapsing,
    OfferingResume,
    Paused,
    Question,
    Resting,
    SetUp,
    SetupQuestion,
    Stake,
    State,
    WasItCommand,
    WhatName,
    WhichEnd,
    WhichLetter,
)
from ghost_voice.rules import (
    MIN_LENGTH,
    Change,
    End,
    Entry,
    Finish,
    Game,
    HintGiven,
    IllegalMove,
    Level,
    Refusal,
    Step,
    Variant,
)

MOST_TRIES = 2
_ENDS = {Command.FRONT: End.FRONT, Command.BACK: End.BACK}
_GIVING_UP = (Command.CONCEDE, Command.SURRENDER)


@dataclass(frozen=True)
class InPlay:
    proposer: Proposer
    knowledge: Knowledge

    @property
    def game(self) -> Game:
        return self.proposer.game


@dataclass(frozen=True)
class Transition:
    state: State
    events: tuple[Event, ...] = ()
    change: Entry | None = None
    request: Command | None = None  # for whoever runs the referee: quit, or a change of voice
    lesson: Lesson | None = None


def resting(game: Game) -> Resting:
    return GameOver() if game.over else AwaitingDefence() if game.challenged else AwaitingMove()


def transition(state: State, heard: Heard, setting: Givens | InPlay) -> Transition:
    if done := _anywhere(state, heard, setting):
        return done
    if isinstance(setting, Givens):
        assert isinstance(state, SetupQuestion)
        try:
            return _setting_up(state, heard, setting)
        except Unfit as unfit:
            return _ask(replace(state, misses=state.misses + 1), unfit.why)
    try:
        return _answering(state, heard, setting) or _playing(state, heard, setting)
    except IllegalMove as illegal:
        return Transition(_without_question(state, setting), (Refused(illegal.refusal, illegal.name),))


def _anywhere(state: State, heard: Heard, setting: Givens | InPlay) -> Transition | None:
    typed = heard.source is Source.KEYBOARD
    match state, heard.intent:
        case Paused(then), Command.RESUME:
            return Transition(then, (_restated(then),))
        case Paused(), Command.QUIT if typed:
            return _goodbye(state)
        case Paused(), _:
            return Transition(state, (Remark.STILL_PAUSED,) if typed else ())
        case _, Command.PAUSE:
            return Transition(Paused(_without_question(state, setting)), (Remark.PAUSED,))
        case CheckingDefence(reminded=False) | SetupQuestion(reminded=False), Silence.LAPSE:
            return _ask(replace(state, reminded=True))
        case _, Silence.LAPSE:
            return Transition(_without_question(state, setting))
        case _, Command() as command if command in VOICE_CHANGES:
            return Transition(state, (VoiceChanged(command), _restated(state)), request=command)
        case _, Command.HELP | Command.HOW_TO_PLAY as command:
            told = Remark.HELP if command is Command.HELP else Remark.HOW_TO_PLAY
            still_open = isinstance(state, Question) or command is Command.HOW_TO_PLAY
            return Transition(state, (told, _restated(state)) if still_open else (told,))
        case _, Command.REPEAT if isinstance(state, Question):
            return _ask(state)
    return None


def _setting_up(state: SetupQuestion, heard: Heard, givens: Givens) -> Transition:
    answers, told = state.answers, None
    match state, heard.intent:
        case _, Command.QUIT:
            return _goodbye(state)
        case OfferingResume(), Command.YES | Command.RESUME:
            return Transition(SetUp(None))
        case OfferingResume(), Command.NO | Command.PLAY_AGAIN:
            return _ask(AskingCount(answers, state), Remark.STAYS_SAVED)
        case _, Command.NO | Command.UNDO if state.before:
            return _ask(replace(state.before, misses=0, reminded=False))
        case _, Command.UNDO:
            return _ask(state, Refused(Refusal.NOTHING_TO_UNDO))
        case _, Choice(roster.SAME):
            return Transition(givens.same_as_last(answers))
        case _, Choice(roster.FIXED) if not isinstance(state, OfferingResume):
            return _ask(
                replace(state, answers=replace(answers, finish=Finish.FIXED), before=state),
                Remark.FIXED_ROUNDS,
            )
        case AskingCount(), Choice(value) if value.isdecimal() and len(value) < 10:
            answers, told = givens.counted(answers, int(value))
        case AskingCount(), Choice(value) if len(listed_names(value, pair=True)) > 1:
            answers, told = givens.named(answers, value)
        case AskingName(), Choice(value):
            answers, told = givens.named(answers, value)
        case AskingLevel(), Choice(value) if value in list(Level):
            answers, told = (
                replace(answers, levels=(*answers.levels, Level(value))),
                Noted((value.capitalize(),)),
            )
        case AskingVariant(), Choice(value) if value in list(Variant):
            answers = replace(answers, variant=Variant(value))
        case _:
            return _ask(replace(state, misses=state.misses + 1))
    following = givens.next_after(answers, state)
    return Transition(following) if isinstance(following, SetUp) else _ask(following, *filter(None, [told]))


def _answering(state: State, heard: Heard, play: InPlay) -> Transition | None:
    game, intent = play.game, heard.intent
    rest, spoken = resting(game), heard.source is Source.VOICE
    match state, intent:
        case WhichLetter((only,)), Command.YES:
            return _settled(replace(only, mend=state.mend), heard, play)
        case WhichLetter(options), Letter():
            # "Bravo" alone keeps what the question already knew: which end, and whether it mends.
            ends = {
                each.end for each in [each for each in options if each.letter == intent.letter] or options
            }
            end = intent.end or (ends.pop() if len(ends) == 1 else None)
            return _settled(Letter(intent.letter, end, state.mend), heard, play)
        case WhichLetter(options), Command() if (
            len(sided := [each for each in options if each.end is _ENDS.get(intent, False)]) == 1
        ):
            return _settled(replace(sided[0], mend=state.mend), heard, play)
        case WhichLetter(tries=tries) | WhichEnd(tries=tries), Command.YES | Doubt((Letter(), *_)) if (
            tries >= MOST_TRIES
        ):
            return Transition(rest, (Remark.TRY_A_WORD,))
        case WhichLetter(options, mend, tries), Doubt((Letter(), *_) as doubted):
            end = options[0].end if options else None
            again = tuple(
                Letter(each.letter, each.end or end, mend) for each in doubted if isinstance(each, Letter)
            )
            return _ask(WhichLetter(again, mend, tries + 1))
        case WhichLetter(tries=tries) | WhichEnd(tries=tries), Command.YES:
            return _ask(replace(state, tries=tries + 1))
        case WhichLetter((_, *_), mend=True), Command.NO | Command.NEITHER:
            return _ask(WhichLetter((), mend=True))
        case WhichEnd(letter), Command.FRONT | Command.BACK as side:
            return _letter(Letter(letter, _ENDS[side]), heard, play)
        case WhichEnd(letter, tries), Letter(end=None):
            return (
                _ask(WhichEnd(intent.letter, tries + 1))
                if tries < MOST_TRIES
                else Transition(rest, (Remark.SAY_IT_AGAIN,))
            )
        case WhichEnd(), Letter():
            return _letter(replace(intent, mend=False), heard, play)
        case WhichLetter(mend=False) | WhichEnd(), Command.NO | Command.NEITHER:
            return Transition(rest, (Remark.SAY_IT_AGAIN,))
        case WasItCommand(command), _ if intent in (Command.YES, Doubt((command,))):
            return _playing(rest, replace(heard, intent=command), play)
        case Confirming(wanted), _ if intent is Command.YES or _says_again(state, heard):
            return _playing(rest, replace(heard, intent=wanted), play, confirmed=True)
        case Confirming(Rearranging() as wanted), Command.NO if _names_someone_new(state, game):
            return _ask(WhatName(wanted))  # it is likelier misheard than regretted
        case WhatName(), Rearranging(Change.JOIN, ""):
            return Transition(rest, (Remark.NOTHING_CHANGES, Remark.POSITION))
        case WhatName(wanted), Choice(name):
            named = (
                replace(wanted, value=name)
                if wanted.change is Change.RENAME
                else replace(wanted, player=name)
            )
            return _proposed(play.proposer.arrange(named), replace(heard, intent=named), play, False)
        case WhichLetter() | WasItCommand() | Confirming() | WhatName(), Command.NO | Command.NEITHER:
            return Transition(rest, (Remark.NOTHING_CHANGES, Remark.POSITION))
        case CheckingDefence(letters), _ if intent in (Command.YES, Spelling(letters)):
            return _made(play.proposer.defend(letters), heard, play)
        case CheckingDefence(), Command.NO | Command.NEITHER:
            return Transition(rest, (Remark.SPELL_IT_AGAIN,))
        case CheckingDefence(letters), Spelling(more) | Letter(more, mend=False) if spoken and _goes_on(
            intent, game
        ):
            # Someone who stopped to think goes on. A stray letter does not spoil a finished word.
            words = play.proposer.words
            stray = game.allows(letters, words) and not game.allows(letters + more, words)
            return Transition(state) if stray else _ask(CheckingDefence(letters + more))
    return None


def _playing(state: State, heard: Heard, play: InPlay, confirmed: bool = False) -> Transition:
    game, proposer, intent = play.game, play.proposer, heard.intent
    typed = heard.source is Source.KEYBOARD
    match state, intent:
        case _, Unclear():
            return Transition(state, (Remark.UNCLEAR,))
        case _, Doubt((Command() as command,)):
            return _ask(WasItCommand(command))
        case _, Doubt(options):
            letters = tuple(each for each in options if isinstance(each, Letter))
            return _ask(WhichLetter(letters, letters[0].mend))
        case AwaitingMove(just_heard=True, runner_up=runner_up), Command.NO:
            return _ask(WhichLetter((runner_up,) if runner_up else (), mend=True))
        case _, Letter(mend=True):
            return _letter(intent, heard, play, confirmed)
        case _, Naming(word) if game.challenged:
            return Transition(AwaitingDefence(word), (Remark.SPELL_IT,))
        case _, Spelling(letters) | Letter(letters) if game.challenged:
            _people_only(heard, play)
            return (
                _ask(CheckingDefence(letters))
                if heard.source is Source.VOICE
                else _made(proposer.defend(letters), heard, play)
            )
        case _, Letter():
            return _letter(intent, heard, play)
        case _, Spelling(letters) if game.over or letters == game.fragment:
            return Transition(state, (Remark.POSITION,))
        case _, Spelling(letters):
            longer = game.house.variant.fits(letters, game.fragment)
            return Transition(state, (Remark.ONE_AT_A_TIME if longer else Remark.MISQUOTED, Remark.POSITION))
        case _, Command.QUIT:
            return (
                _goodbye(state) if typed or confirmed or game.over else _ask(Confirming(intent, Stake.QUIT))
            )
        case _, Command.WORD if len(game.fragment) >= MIN_LENGTH and not game.allows(
            game.fragment, proposer.words
        ):
            return Transition(state, (Remark.NOT_IN_THE_LIST, Remark.POSITION))
        case _, Command.REPEAT if game.just_lost:
            return Transition(state, LOST)
        case _, Command.SCORE:
            return Transition(state, (Remark.STANDINGS, Remark.POSITION))
        case _, Command.REVIEW:
            return Transition(state, (lookups.review(game, play.knowledge), Remark.POSITION))
        case _, Command.MEANING | Defining():
            found = lookups.meaning(intent.word if isinstance(intent, Defining) else "", game, play.knowledge)
            return Transition(
                state, (found, _restated(state)) if game.moves or isinstance(state, Question) else (found,)
            )
        case _, Rearranging(Change.JOIN, ""):
            return _ask(WhatName(intent))
        case _, Rearranging():
            return _proposed(proposer.arrange(intent), heard, play, confirmed)
        case _, Command.HINT if not game.over and game.players[game.speaker].hints:
            return Transition(
                resting(game), (lookups.hint(proposer.record, play.knowledge),), HintGiven(game.speaker)
            )
        case _, Command.HINT | Command.PASS:
            return Transition(state, (Remark.NO_HINTS if intent is Command.HINT else Remark.NO_PASSING,))
        case _, Command() if intent not in ANSWERS:
            if intent in (Command.CHALLENGE, *_GIVING_UP):
                _people_only(heard, play)
            proposal = proposer.command(intent)
            return (
                _proposed(proposal, heard, play, confirmed)
                if proposal
                else Transition(state, (Remark.POSITION,))
            )
    return Transition(state, (Remark.UNKNOWN_LINE,) if typed else ())


def _letter(letter: Letter, heard: Heard, play: InPlay, confirmed: bool = False) -> Transition:
    game = play.game
    if letter.mend:
        proposal, last = play.proposer.mend(letter), play.proposer.last_letter()
        done = _proposed(proposal, replace(heard, intent=letter), play, confirmed)
        before = last[0].before if last and done.change else None
        lesson = Lesson(before.player or "", before.fragment, letter.letter) if before else None
        return replace(done, lesson=lesson)
    _people_only(heard, play)
    if letter.end is None and letter.letter + game.fragment != game.fragment + letter.letter:
        return _ask(WhichEnd(letter.letter))
    return _made(play.proposer.add(letter.letter, letter.end or End.BACK), heard, play)


def _settled(letter: Letter, heard: Heard, play: InPlay) -> Transition:
    done = _letter(letter, replace(heard, runner_up=None), play)
    return (
        done
        if letter.mend
        else replace(done, lesson=Lesson(play.game.player or "", play.game.fragment, letter.letter))
    )


def _proposed(proposal: Proposal, heard: Heard, play: InPlay, confirmed: bool) -> Transition:
    if proposal.stake and heard.source is Source.VOICE and not confirmed:
        return _ask(Confirming(heard.intent, proposal.stake, proposal.word, proposal.arrangement))
    return _made(proposal, heard, play)


def _made(proposal: Proposal, heard: Heard, play: InPlay) -> Transition:
    change, events = proposal.change, proposal.events
    if heard.source is Source.COMPUTER and isinstance(change, Step):
        change = replace(change, reply=True)
        if isinstance(heard.intent, Letter | Spelling):
            defence = heard.intent.letters if isinstance(heard.intent, Spelling) else ""
            events = (ComputerPlayed(play.game.player or "", defence), *events)
    state: State = resting(play.proposer.record.after(change).game)
    if heard.source is Source.VOICE:
        events = (Remark.HEARD, *events)
        if Remark.LETTER_ADDED in events:
            state = AwaitingMove(just_heard=True, runner_up=heard.runner_up)
    return Transition(state, events, change)


def _says_again(state: Confirming, heard: Heard) -> bool:
    intent = (
        heard.intent.options[0]
        if isinstance(heard.intent, Doubt) and len(heard.intent.options) == 1
        else heard.intent
    )
    return intent == state.intent or (intent in _GIVING_UP and state.intent in _GIVING_UP)


def _goes_on(intent: Spelling | Letter, game: Game) -> bool:
    """Rather than beginning again."""
    return (
        isinstance(intent, Letter)
        or intent.goes_on
        or not game.house.variant.fits(intent.letters, game.fragment)
    )


def _names_someone_new(state: Confirming, game: Game) -> bool:
    made = state.arrangement
    return bool(made and made.name and not made.value and game.seating.seat_of(made.name) is None)


def _people_only(heard: Heard, play: InPlay) -> None:
    if heard.source is not Source.COMPUTER and play.game.computers_turn:
        raise IllegalMove(Refusal.COMPUTERS_TURN)


def _without_question(state: State, setting: Givens | InPlay) -> State:
    """If it is one that can be dropped."""
    return resting(setting.game) if isinstance(state, Lapsing) and isinstance(setting, InPlay) else state


def _ask(question: Question, *lead: Event) -> Transition:
    return Transition(question, (*lead, Asked(question)))


def _restated(state: State) -> Event:
    return Asked(state) if isinstance(state, Question) else Remark.POSITION


def _goodbye(state: State) -> Transition:
    return Transition(state, (Remark.GOODBYE,), request=Command.QUIT)
