"""The conversation before a game: who is playing, and what."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum

from ghost_voice.referee.announcements import Announcement, Reply, Topic
from ghost_voice.referee.expectation import Expectation, Heard, Stage
from ghost_voice.referee.intents import VOICE_CHANGES, Choice, Command, Silence, Source
from ghost_voice.referee.lines import listed
from ghost_voice.rules import MAX_PLAYERS, Finish, HouseRules, Variant, plain_name

LAPTOP = "Laptop"
# Choices that are not names. Their wordings are in grammars/setup.toml.
SAME, COMPUTER, NUMBERS, FIXED = "<same>", "<computer>", "<numbers>", "<fixed>"


class Level(StrEnum):
    EASY = "easy"
    MEDIUM = "medium"
    HARD = "hard"


@dataclass(frozen=True)
class Seating:
    house: HouseRules
    computers: Mapping[str, Level] = field(default_factory=dict)


@dataclass(frozen=True)
class _Draft:
    offering: bool = False
    count: int = 0
    names: tuple[str, ...] = ()
    computers: tuple[str, ...] = ()
    levels: tuple[Level, ...] = ()
    variant: Variant | None = None
    finish: Finish = Finish.ELIMINATION


def laptop_name(taken: Sequence[str]) -> str:
    names = (LAPTOP, *(f"{LAPTOP} {number}" for number in range(2, len(taken) + 2)))
    return next(name for name in names if name.casefold() not in map(str.casefold, taken))


class Setup:
    """Ends with `seating` set, or with `resume` true."""

    def __init__(
        self,
        last: Seating | None = None,
        unfinished: Sequence[str] = (),
        variant: Variant | None = None,
        finish: Finish | None = None,
        table_calls: bool = False,
        opponents: Sequence[Level] = (),
    ) -> None:
        self.seating: Seating | None = None
        self.resume = self.same_as_last = False
        self._last, self._unfinished, self._table_calls = last, unfinished, table_calls
        self._variant, self._finish, self._opponents = variant, finish, opponents
        self._drafts = [_Draft(bool(unfinished), variant=variant, finish=finish or Finish.ELIMINATION)]
        self.expectation = self._expect()

    def open(self) -> Announcement:
        return self._ask("Let's play Ghost. ")

    def hear(self, heard: Heard) -> Reply:
        intent, draft = heard.intent, self._drafts[-1]
        if heard.under is not self.expectation or intent is Silence.LAPSE:
            return Reply()
        if intent is Command.QUIT:
            return Reply(Announcement(("Goodbye.",)), request=intent)
        if isinstance(intent, Command) and intent in VOICE_CHANGES:
            return Reply(self._ask(f"{intent.capitalize()}. "), request=intent)
        if draft.offering and intent in (Command.YES, Command.RESUME):
            self.resume = True
            return Reply()
        if draft.offering and intent is Command.NO:
            return self._advance(replace(draft, offering=False), "It stays saved. ")
        if intent in (Command.NO, Command.UNDO) and len(self._drafts) > 1:
            self._drafts.pop()
            return self._advance(self._drafts.pop())
        if isinstance(intent, Choice) and not draft.offering:
            return self._choose(draft, intent.value)
        if intent in (Command.HELP, Command.REPEAT) or heard.source is Source.KEYBOARD:
            return Reply(self._ask("Say no to go back, or quit. " if intent is Command.HELP else ""))
        return Reply()

    def _choose(self, draft: _Draft, value: str) -> Reply:
        stage = self._stage
        if value == SAME and self._last:
            house = self._last.house
            house = replace(
                house,
                variant=self._variant or house.variant,
                finish=self._finish or house.finish,
                table_calls=self._table_calls or house.table_calls,
            )
            self.seating, self.same_as_last = replace(self._last, house=house), True
            return Reply()
        if value == FIXED:
            return self._advance(replace(draft, finish=Finish.FIXED), "Fixed rounds. ")
        if stage is Stage.COUNT and value.isdecimal():
            most = MAX_PLAYERS - len(self._opponents)
            if not 1 <= int(value) <= most:
                return Reply(self._ask(f"Up to {most} can play. "))
            return self._advance(replace(draft, count=int(value)), f"{value}. ")
        if stage is Stage.NAME and value != SAME:
            return self._name(draft, value)
        if stage is Stage.LEVEL and value in list(Level):
            return self._advance(
                replace(draft, levels=(*draft.levels, Level(value))), f"{value.capitalize()}. "
            )
        if stage is Stage.VARIANT and value in list(Variant):
            return self._advance(replace(draft, variant=Variant(value)))
        return Reply(self._ask("There is no earlier game. " if value == SAME else ""))

    def _name(self, draft: _Draft, value: str) -> Reply:
        if value == COMPUTER:
            if len(draft.computers) + 1 == draft.count:
                return Reply(self._ask("At least one player must be a person. "))
            name = laptop_name(draft.names)
            draft = replace(draft, names=(*draft.names, name), computers=(*draft.computers, name))
            return self._advance(draft)
        names = [plain_name(name) for name in value.split(",") if plain_name(name)]
        if value == NUMBERS:
            names = [f"Player {seat + 1}" for seat in range(len(draft.names), draft.count)]
        everyone = (*draft.names, *names)
        if len({name.casefold() for name in everyone}) < len(everyone):
            return Reply(self._ask("That name is taken. "))
        if not names or len(everyone) > draft.count:
            return Reply(self._ask(f"That does not fit {draft.count} seats. "))
        return self._advance(replace(draft, names=everyone), f"{listed(names)}. ")

    def _advance(self, draft: _Draft, lead: str = "") -> Reply:
        if draft.count and len(draft.names) == draft.count:
            # Seats asked for by flag come last. One person alone plays the laptop.
            unchosen: list[Level | None] = [None] * (draft.count == 1)
            for level in self._opponents or unchosen:
                name = laptop_name(draft.names)
                place = len(draft.levels)
                draft = replace(
                    draft,
                    names=(*draft.names, name),
                    computers=(*draft.computers[:place], name, *draft.computers[place:]),
                    levels=(*draft.levels, level) if level else draft.levels,
                )
        self._drafts.append(draft)
        self.expectation = self._expect()
        if self._stage is Stage.VARIANT and draft.variant:
            house = HouseRules(draft.names, draft.variant, draft.finish, self._table_calls)
            self.seating = Seating(house, dict(zip(draft.computers, draft.levels, strict=True)))
            return Reply()
        return Reply(self._ask(lead))

    @property
    def _stage(self) -> Stage:
        draft = self._drafts[-1]
        if draft.offering:
            return Stage.OFFER
        if not draft.count:
            return Stage.COUNT
        if len(draft.levels) < len(draft.computers):
            return Stage.LEVEL
        return Stage.NAME if len(draft.names) < draft.count else Stage.VARIANT

    def _ask(self, lead: str) -> Announcement:
        names = self._drafts[-1].names
        match self._stage:
            case Stage.OFFER:
                question = f"{listed(self._unfinished)} have an unfinished game. Carry on with it?"
            case Stage.COUNT:
                question = "How many players?" + (" Or say, same as last time." if self._last else "")
            case Stage.NAME if names:
                question = "Who is next, clockwise?"
            case Stage.NAME:
                question = "Who starts? Say or spell a name. Or say seat numbers, or computer."
            case Stage.LEVEL:
                question = "Should the laptop play easy, medium, or hard?"
            case _:
                question = "Ghost, or Superghost?"
        return Announcement((lead, question), Topic.QUESTION)

    def _expect(self) -> Expectation:
        known = self._last.house.players if self._last else ()
        answers = (Command.YES, Command.NO) if self._stage is Stage.OFFER else (Command.NO,)
        return Expectation(self._stage, names=known, answers=answers)
