"""Takes the answers of set-up, and works out which question comes next."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from ghost_voice.referee.events import Event, Noted, Remark, TooMany
from ghost_voice.referee.lineup import Lineup, laptop_name, listed_names
from ghost_voice.referee.states import (
    Answers,
    AskingCount,
    AskingLevel,
    AskingName,
    AskingVariant,
    SetUp,
    SetupQuestion,
)
from ghost_voice.rules import MAX_PLAYERS, Finish, HouseRules, Level, Variant

# Choices that are not names. Their wordings are in grammars/setup.toml.
SAME, COMPUTER, NUMBERS, FIXED = "<same>", "<computer>", "<numbers>", "<fixed>"


class Unfit(Exception):
    """The answer was understood, and will not do."""

    def __init__(self, why: Event) -> None:
        self.why = why


@dataclass(frozen=True)
class Givens:
    """What the flags and the saved games tell before anyone is asked."""

    last: Lineup | None = None  # with its first seat moved on
    unfinished: Sequence[str] = ()  # the players of a game that could be resumed
    variant: Variant | None = None
    finish: Finish | None = None
    table_calls: bool = False
    opponents: Sequence[Level] = ()

    @property
    def seats(self) -> int:
        return MAX_PLAYERS - len(self.opponents)

    def first_answers(self) -> Answers:
        return Answers(variant=self.variant, finish=self.finish or Finish.ELIMINATION)

    def same_as_last(self, answers: Answers) -> SetUp:
        if self.last is None:
            raise Unfit(Remark.NO_EARLIER_GAME)
        house = replace(
            self.last.house,
            variant=self.variant or self.last.house.variant,
            finish=Finish.FIXED if answers.finish is Finish.FIXED else self.finish or self.last.house.finish,
            table_calls=self.table_calls or self.last.house.table_calls,
        )
        return SetUp(replace(self.last, house=house).with_opponents(self.opponents), same_as_last=True)

    def counted(self, answers: Answers, count: int) -> tuple[Answers, Event]:
        if not 1 <= count <= self.seats:
            raise Unfit(TooMany(self.seats))
        return replace(answers, count=count), Noted((str(count),))

    def named(self, answers: Answers, value: str) -> tuple[Answers, Event]:
        """Before the count is known, the names given are everyone."""
        free = (answers.count or self.seats) - len(answers.names)
        if value == COMPUTER:
            if len(answers.computers) + 1 == answers.count:
                raise Unfit(Remark.NEEDS_A_PERSON)
            names = [laptop_name(answers.names)]
            answers = replace(answers, computers=(*answers.computers, *names))
        elif value == NUMBERS:
            names = [f"Player {seat + 1}" for seat in range(len(answers.names), answers.count)]
        else:
            names = list(filter(None, listed_names(value, pair=free > 1)))
        everyone = (*answers.names, *names)
        if len({name.casefold() for name in everyone}) < len(everyone):
            raise Unfit(Remark.NAME_TAKEN)
        if not 0 < len(names) <= free:
            raise Unfit(TooMany(free))
        return replace(answers, count=answers.count or len(names), names=everyone), Noted(tuple(names))

    def next_after(self, answers: Answers, before: SetupQuestion) -> SetupQuestion | SetUp:
        if not answers.count:
            return AskingCount(answers, before)
        if len(answers.levels) < len(answers.computers):
            return AskingLevel(answers, before)
        if len(answers.names) < answers.count:
            return AskingName(answers, before)
        if len(answers.names) == 1 and not self.opponents:  # one person alone plays the laptop
            laptop = (laptop_name(answers.names),)
            return AskingLevel(replace(answers, names=answers.names + laptop, computers=laptop), before)
        if answers.variant is None:
            return AskingVariant(answers, before)
        names, computers = list(answers.names), dict(zip(answers.computers, answers.levels, strict=True))
        for level in self.opponents:  # seats asked for by flag come last
            names.append(laptop_name(names))
            computers[names[-1]] = level
        return SetUp(
            Lineup(HouseRules(tuple(names), answers.variant, answers.finish, self.table_calls), computers)
        )
