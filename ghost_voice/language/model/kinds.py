"""The model's classes. Each is a kind of thing to say: its slots, when it is legal, and its intent."""

from collections.abc import Callable
from dataclasses import dataclass

from ghost_voice.language.corrections import can_mend, is_last_letter
from ghost_voice.language.model.earlier_letters import is_too_late, letters_back
from ghost_voice.language.model.headcount import headcount
from ghost_voice.language.model.marks import Mark, Slot, Token
from ghost_voice.language.names import TITLES
from ghost_voice.referee.commands import COMMANDS
from ghost_voice.referee.expectation import Expectation, Stage
from ghost_voice.referee.intents import (
    COMPUTER,
    ME,
    Choice,
    Command,
    Defining,
    Intent,
    Letter,
    Naming,
    Rearranging,
    Ruling,
    Spelling,
    Starting,
    Teaming,
    TooLate,
    Unclear,
)
from ghost_voice.rules import MAX_PLAYERS, Change, End, Finish, Level, Variant

TALK = "talk"
_A_COMPUTER = "<computer>"  # as grammars/setup.toml has it


@dataclass(frozen=True)
class Filled:
    values: tuple[str, ...]  # of the kind's slots, in order
    places: tuple[int, ...]  # of the tokens that gave them
    tokens: list[Token]
    expected: Expectation

    @property
    def value(self) -> str:
        return self.values[0]


Legal = Callable[[Expectation], bool]
Maker = Callable[[Filled], Intent | None]  # None if the slots make no sense after all


@dataclass(frozen=True)
class Kind:
    legal: Legal
    intent: Maker
    slots: tuple[Slot, ...] = ()


def _at(*stages: Stage) -> Legal:
    return lambda expected: expected.stage in stages


_IN_PLAY = _at(Stage.MOVE, Stage.DEFENCE, Stage.OVER)
_SEATED = _at(Stage.LEVEL, Stage.VARIANT, Stage.MOVE, Stage.DEFENCE, Stage.OVER)
_AWAKE = _at(*(stage for stage in Stage if stage is not Stage.PAUSED))
_SETTING_UP = _at(*(stage for stage in Stage if stage.setting_up))


def _letter_wanted(expected: Expectation) -> bool:
    return expected.stage is Stage.MOVE or bool(_offered(expected) or expected.rejected)


def _can_challenge(expected: Expectation) -> bool:
    return expected.stage is Stage.MOVE and bool(expected.fragment)


def _giving_up(filled: Filled) -> Command:
    return Command.CONCEDE if filled.expected.stage is Stage.DEFENCE else Command.SURRENDER


def _taking_back(filled: Filled) -> Command:
    """ "I was only talking" disowns what is being asked about, which need not be the last move."""
    answers = filled.expected.answers
    return Command.NO if Command.YES in answers and Command.UNDO not in answers else Command.UNDO


def _as_an_answer(command: Command, to_the_offer: Command) -> Kind:
    """Where it means just what a yes or a no does, the two must not split the chance."""

    def intent(filled: Filled) -> Command:
        stage, answers = filled.expected.stage, filled.expected.answers
        if stage is Stage.OFFER and to_the_offer in answers:
            return to_the_offer
        return Command.NO if command is Command.RESUME and command in answers else command

    return Kind(COMMANDS[command].legal, intent)


def _mending(expected: Expectation) -> bool:
    return _letter_wanted(expected) or (expected.stage is Stage.OVER and can_mend(expected))


def _offered(expected: Expectation) -> list[Letter]:
    return [each for each in expected.answers if isinstance(each, Letter)]


def _letter(filled: Filled, end: End | None = None, mend: bool = False) -> Letter | TooLate | None:
    expected, place = filled.expected, filled.places[0]
    if is_too_late(filled.tokens, filled.value, mend, expected):
        return TooLate()
    mend = mend or letters_back(filled.tokens, expected) == 0
    mend = mend and expected.mendable is not None
    if end and end not in expected.variant.ends:
        return None
    if expected.variant is Variant.GHOST or not (expected.mendable if mend else expected.fragment):
        end = End.BACK
    after_fragment = Mark.FRAGMENT in filled.tokens[place - 1].features
    end = end or filled.tokens[place].end or (End.BACK if after_fragment else None)
    offered = [each for each in _offered(expected) if each.letter == filled.value and end in (None, each.end)]
    if len(offered) == 1:
        return offered[0]
    return Letter(filled.value, end, mend and not _offered(expected))


def _not_that_letter(filled: Filled) -> Letter | TooLate | None:
    wanted, unwanted = filled.values
    return None if wanted == unwanted else _letter(filled, mend=is_last_letter(unwanted, filled.expected))


def _option(nth: int) -> Kind:
    return Kind(lambda expected: len(_offered(expected)) > 1, lambda filled: _offered(filled.expected)[nth])


def _defence(filled: Filled) -> Intent:
    spelled = Mark.SPELLING in filled.tokens[filled.places[0]].features
    return Spelling(filled.value) if spelled else Naming(filled.value)


def _is_namelike(token: Token) -> bool:
    marks = {Mark.NAME, Mark.PLAYER, Mark.UNKNOWN}
    return bool(token.values(Slot.NAME)) and (token.said[0] in TITLES or not marks.isdisjoint(token.features))


def _whole_name(filled: Filled, nth: int = 0) -> str:
    """With its title, if it has one: Grandma Jo."""
    tokens, place = filled.tokens, filled.places[nth]
    for first, second in ((place - 1, place), (place, place + 1)):
        pair = tokens[first : second + 1]
        if first and len(pair) == 2 and pair[0].said[0] in TITLES and all(map(_is_namelike, pair)):
            return " ".join(each.values(Slot.NAME)[0] for each in pair)
    return filled.values[nth]


def _names(filled: Filled) -> tuple[str, ...]:
    names: list[str] = []
    titled = False
    for token in filled.tokens[1:]:
        if token.values(Slot.PLAYER) == (COMPUTER,) and filled.expected.stage.setting_up:
            names.append(_A_COMPUTER)
        elif _is_namelike(token):
            name, is_title = token.values(Slot.NAME)[0], token.said[0] in TITLES
            names.append(f"{names.pop()} {name}" if titled and not is_title else name)
        titled = _is_namelike(token) and token.said[0] in TITLES
    return tuple(dict.fromkeys(names))


def _several_names(filled: Filled) -> Intent:
    names, counting = _names(filled), filled.expected.stage is Stage.COUNT
    if counting and names and headcount(filled.tokens).has_the_speaker:
        return Choice(str(len(names) + 1))  # "me, Tom and Sue" leaves a name out
    return Choice(", ".join(names)) if len(names) > counting else Unclear()


def _team(filled: Filled) -> Intent:
    names = _names(filled)
    return Teaming(names) if len(names) > 1 else Unclear()


def _count(by_the_model: Callable[[Filled], int | None], slots: tuple[Slot, ...] = ()) -> Kind:
    """The model tells that it is a count. It cannot add, or tell an age from a number of people."""

    def intent(filled: Filled) -> Intent:
        found = headcount(filled.tokens)
        count = found.total if found.plain else by_the_model(filled)
        return Unclear() if count is None else Choice(str(count))

    return Kind(_at(Stage.COUNT), intent, slots)


def _unclear(filled: Filled) -> Intent:
    """To the model, "me and the twins" is much like "me and the kids"."""
    found = headcount(filled.tokens) if filled.expected.stage is Stage.COUNT else None
    return Choice(str(found.total)) if found and found.plain and found.total else Unclear()


def _added_up(filled: Filled) -> int | None:
    found = headcount(filled.tokens)
    return found.total if found.parts > 1 else None


def _name(filled: Filled) -> Intent:
    """The model may point at either name in "Ann starts, then Ben"."""
    in_order = any(token.said in (("then",), ("second",)) for token in filled.tokens)
    return _several_names(filled) if in_order and len(_names(filled)) > 1 else Choice(_whole_name(filled))


def _computers(filled: Filled) -> Intent:
    count = int(filled.value)
    return Choice(", ".join([_A_COMPUTER] * count)) if 0 < count < MAX_PLAYERS else Unclear()


def _computer_joins(filled: Filled) -> Intent:
    levels = (level for token in filled.tokens for level in token.values(Slot.LEVEL))
    return Rearranging(Change.JOIN, COMPUTER, value=next(levels, ""))


def _setting(change: Change, asked_at: Stage | None, value: str = "") -> Maker:
    """The answer to its question at set-up, and at any other time a change."""

    def intent(filled: Filled) -> Intent:
        chosen = str(value or filled.value)
        return Choice(chosen) if filled.expected.stage is asked_at else Rearranging(change, value=chosen)

    return intent


def _fixed_rounds(filled: Filled) -> Intent:
    setting_up = filled.expected.stage.setting_up
    return Choice("<fixed>") if setting_up else Rearranging(Change.FINISH, value=Finish.FIXED.value)


def _always(intent: Intent | None) -> Maker:
    return lambda _: intent


def _about_a_player(change: Change, legal: Legal = _IN_PLAY) -> Kind:
    return Kind(legal, lambda filled: Rearranging(change, filled.value), (Slot.PLAYER,))


def _an_allowance(change: Change) -> Kind:
    def intent(filled: Filled) -> Intent:
        return Rearranging(change, filled.value, value=filled.values[1])

    return Kind(_IN_PLAY, intent, (Slot.PLAYER, Slot.NUMBER))


def _about_a_word(make: type[Defining | Ruling], wanted: Command) -> Kind:
    def intent(filled: Filled) -> Intent:
        return make(filled.value, wanted)

    return Kind(_IN_PLAY, intent, (Slot.WORD,))


def _swap(filled: Filled) -> Intent | None:
    player, other = filled.values
    return Rearranging(Change.SWAP, player, other) if player != other else None


def _rename(filled: Filled) -> Intent | None:
    player, name = filled.value, _whole_name(filled, 1)
    return Rearranging(Change.RENAME, player, value=name) if player != name else None


_LETTER, _NAME, _NUMBER = (Slot.LETTER,), (Slot.NAME,), (Slot.NUMBER,)
_LEVELLING = _at(Stage.LEVEL, Stage.MOVE, Stage.DEFENCE, Stage.OVER)
KINDS: dict[str, Kind] = {
    TALK: Kind(_at(*Stage), _always(None)),
    "unclear": Kind(_AWAKE, _unclear),
    **{command.value: Kind(record.legal, _always(command)) for command, record in COMMANDS.items()},
    # The referee would only refuse these at other times, when they are far likelier to be talk.
    Command.CHALLENGE.value: Kind(_can_challenge, _always(Command.CHALLENGE)),
    Command.CONCEDE.value: Kind(_at(Stage.DEFENCE), _always(Command.CONCEDE)),
    Command.SURRENDER.value: Kind(_at(Stage.MOVE, Stage.DEFENCE), _giving_up),
    Command.UNDO.value: Kind(COMMANDS[Command.UNDO].legal, _taking_back),
    Command.RESUME.value: _as_an_answer(Command.RESUME, Command.YES),
    Command.PLAY_AGAIN.value: _as_an_answer(Command.PLAY_AGAIN, Command.NO),
    # Moves.
    "letter": Kind(_letter_wanted, _letter, _LETTER),
    "letter in front": Kind(_letter_wanted, lambda filled: _letter(filled, End.FRONT), _LETTER),
    "letter at the back": Kind(_letter_wanted, lambda filled: _letter(filled, End.BACK), _LETTER),
    "correction": Kind(_mending, lambda filled: _letter(filled, mend=True), _LETTER),
    "not that letter": Kind(_mending, _not_that_letter, (Slot.LETTER, Slot.UNWANTED)),
    "first option": _option(0),
    "second option": _option(1),
    "defence": Kind(_at(Stage.DEFENCE), _defence, (Slot.DEFENCE,)),
    # Words.
    "meaning of word": _about_a_word(Defining, Command.MEANING),
    "another meaning of word": _about_a_word(Defining, Command.ANOTHER_MEANING),
    "word in a sentence": _about_a_word(Defining, Command.SENTENCE),
    "spelling of word": _about_a_word(Defining, Command.SPELL),
    "whether a word": _about_a_word(Defining, Command.WORD),
    "always allow word": _about_a_word(Ruling, Command.ALWAYS_ALLOW),
    "never allow word": _about_a_word(Ruling, Command.NEVER_ALLOW),
    "forget word": _about_a_word(Ruling, Command.FORGET_RULING),
    # Who plays.
    "join": Kind(_SEATED, lambda filled: Rearranging(Change.JOIN, _whole_name(filled)), _NAME),
    "join after": Kind(
        _SEATED,
        lambda filled: Rearranging(Change.JOIN, _whole_name(filled), filled.values[1]),
        (Slot.NAME, Slot.OTHER),
    ),
    "join unnamed": Kind(_SEATED, _always(Rearranging(Change.JOIN))),
    "join computer": Kind(_SEATED, _computer_joins),
    "leave": _about_a_player(Change.LEAVE, _SEATED),
    "skip": _about_a_player(Change.SKIP),
    "return": _about_a_player(Change.RETURN),
    "split": _about_a_player(Change.SPLIT),
    "swap": Kind(_SEATED, _swap, (Slot.PLAYER, Slot.OTHER)),
    "rename": Kind(_SEATED, _rename, (Slot.PLAYER, Slot.NAME)),
    "team": Kind(_AWAKE, _team),
    "team with": Kind(
        _IN_PLAY, lambda filled: Teaming((filled.values[1], _whole_name(filled))), (Slot.NAME, Slot.OTHER)
    ),
    "handicap": _an_allowance(Change.HANDICAP),
    "hints": _an_allowance(Change.HINTS),
    "my hints": Kind(_IN_PLAY, lambda filled: Rearranging(Change.HINTS, ME, value=filled.value), _NUMBER),
    # How they play.
    "ghost": Kind(_AWAKE, _setting(Change.VARIANT, Stage.VARIANT, Variant.GHOST)),
    "superghost game": Kind(_AWAKE, _setting(Change.VARIANT, Stage.VARIANT, Variant.SUPERGHOST)),
    "fixed rounds": Kind(_AWAKE, _fixed_rounds),
    "elimination": Kind(_AWAKE, _setting(Change.FINISH, None, Finish.ELIMINATION)),
    "dictionary": Kind(_AWAKE, _setting(Change.DICTIONARY, None), (Slot.LIST,)),
    "level": Kind(_LEVELLING, _setting(Change.LEVEL, Stage.LEVEL), (Slot.LEVEL,)),
    **{level.value: Kind(_LEVELLING, _setting(Change.LEVEL, Stage.LEVEL, level)) for level in Level},
    "shortest word": Kind(_AWAKE, _setting(Change.MIN_LENGTH, None), _NUMBER),
    "too short a word": Kind(
        _AWAKE, lambda filled: Rearranging(Change.MIN_LENGTH, value=str(int(filled.value) + 1)), _NUMBER
    ),
    "limit": Kind(_AWAKE, _setting(Change.LIMIT, None), _NUMBER),
    # Set-up.
    "same": Kind(_SETTING_UP, _always(Choice("<same>"))),
    "count": _count(lambda filled: int(filled.value), _NUMBER),
    "count in parts": _count(_added_up),
    "count and two more": _count(lambda filled: int(filled.value) + 2, _NUMBER),
    "count and one more": _count(lambda filled: int(filled.value) + 1, _NUMBER),
    "alone": _count(lambda _: 1),
    "pair": _count(lambda _: 2),
    "name": Kind(_at(Stage.NAME), _name, _NAME),
    "several names": Kind(_at(Stage.COUNT, Stage.NAME), _several_names),
    "computer": Kind(_at(Stage.NAME), _always(Choice(_A_COMPUTER))),
    "computers": Kind(_at(Stage.NAME), _computers, _NUMBER),
    "starts": Kind(_at(Stage.LEVEL, Stage.VARIANT), lambda filled: Starting(filled.value), (Slot.PLAYER,)),
    "seat numbers": Kind(_at(Stage.NAME), _always(Choice("<numbers>"))),
}
