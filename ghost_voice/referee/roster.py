"""Takes the answers of set-up, and works out which question comes next."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from ghost_voice.referee.events import Agreed, Event, Noted, Refused, Remark, TooMany
from ghost_voice.referee.intents import Rearranging
from ghost_voice.referee.lineup import (
    EVERYDAY_LIST,
    LARGER_LISTS,
    MOST_IN_A_TEAM,
    Lineup,
    is_rude_name,
    laptop_name,
    listed_names,
)
from ghost_voice.referee.states import (
    Answers,
    AskingCount,
    AskingLevel,
    AskingName,
    AskingVariant,
    SetUp,
    SetupQuestion,
)
from ghost_voice.rules import (
    LIMITS,
    MAX_PLAYERS,
    MIN_LENGTHS,
    MIN_PLAYERS,
    Arrangement,
    Audience,
    Change,
    Finish,
    HouseRules,
    Level,
    Name,
    Refusal,
    Variant,
    find_name,
)

# Choices that are not names. Their wordings are in grammars/setup.toml.
SAME, COMPUTER, NUMBERS, FIXED, EVERYONE = "<same>", "<computer>", "<numbers>", "<fixed>", "<everyone>"
RULES = (Change.VARIANT, Change.FINISH, Change.DICTIONARY, Change.MIN_LENGTH, Change.LIMIT, Change.AUDIENCE)


class Rejected(Exception):
    """The answer was understood, and will not do."""

    def __init__(self, why: Event) -> None:
        self.why = why


@dataclass(frozen=True)
class Presets:
    """What the flags and the saved games tell before anyone is asked."""

    last: Lineup | None = None  # with its first seat moved on
    unfinished: Sequence[str] = ()  # the players of a game that could be resumed
    variant: Variant | None = None
    finish: Finish | None = None
    table_calls: bool = False
    opponents: Sequence[Level] = ()
    audience: Audience = Audience.FAMILY
    list_name: str = "standard"
    own_words: bool = False  # whether a list of the table's own is in play
    unfit: Callable[[str, bool], bool] = lambda word, adults: False

    @property
    def seats(self) -> int:
        return MAX_PLAYERS - len(self.opponents)

    def first_answers(self) -> Answers:
        return Answers(variant=self.variant, finish=self.finish or Finish.ELIMINATION, audience=self.audience)

    def same_as_last(self, answers: Answers) -> SetUp:
        """With whatever is asked for tonight. Swearing is not carried over, as children may have come."""
        if self.last is None:
            raise Rejected(Remark.NO_EARLIER_GAME)
        last, usual = self.last.house, Answers()
        house = replace(
            last,
            variant=answers.variant or last.variant,
            finish=answers.finish
            if self.finish or (answers.finish, answers.limit) != (usual.finish, usual.limit)
            else last.finish,
            table_calls=self.table_calls or last.table_calls,
            min_length=last.min_length if answers.min_length == usual.min_length else answers.min_length,
            limit=last.limit if answers.limit == usual.limit else answers.limit,
            audience=last.audience
            if (answers.audience, last.audience) == (usual.audience, Audience.CHILDREN)
            else answers.audience,
        )
        lineup = self.last.made_gentle() if answers.audience is Audience.CHILDREN else self.last
        return SetUp(replace(lineup, house=house).with_opponents(self.opponents), True, answers.dictionary)

    def agreed(self, answers: Answers, wanted: Rearranging) -> tuple[Answers, Event]:
        """One of `RULES`."""
        value = wanted.value
        match wanted.change:
            case Change.VARIANT:
                answers = replace(answers, variant=Variant(value))
            case Change.FINISH:
                answers = replace(answers, finish=Finish(value))
            case Change.DICTIONARY:
                answers = replace(answers, dictionary=value)
            case Change.MIN_LENGTH if int(value) not in MIN_LENGTHS:
                raise Rejected(Refused(Refusal.NO_SUCH_LENGTH))
            case Change.MIN_LENGTH:
                answers = replace(answers, min_length=int(value))
            case Change.LIMIT if int(value) not in LIMITS:
                raise Rejected(Refused(Refusal.NO_SUCH_LIMIT))
            case Change.LIMIT:
                answers = replace(answers, limit=int(value), finish=Finish.ELIMINATION)
            case _:
                answers = replace(answers, audience=Audience(value))
                if value == Audience.CHILDREN and (answers.dictionary or self.list_name) in LARGER_LISTS:
                    answers = replace(answers, dictionary=EVERYDAY_LIST)
        return answers, Agreed(Arrangement(wanted.change, value=value))

    def counted(self, answers: Answers, count: int) -> tuple[Answers, Event]:
        if count > self.seats and not answers.in_teams:
            return replace(answers, in_teams=True), Remark.COUNT_THE_TEAMS
        if not max(len(answers.names), 1) <= count <= self.seats:
            raise Rejected(TooMany(self.seats))
        if not answers.in_teams and (seats := count - _sharing(answers.names)) >= max(
            len(answers.names), MIN_PLAYERS
        ):
            return replace(answers, count=seats), Noted((str(count),))
        return replace(answers, count=count), Noted((str(count),))

    def recounted(self, answers: Answers, count: int) -> tuple[Answers, Event]:
        """The names stay, unless some of them can no longer play."""
        names = answers.names[: answers.count]  # less a laptop that was seated to make up a game
        computers = tuple(name for name in answers.computers if name in names)
        people = len(names) + (0 if answers.in_teams else _sharing(names))
        if not (people <= count <= self.seats and len(computers) < count):
            names = computers = ()
        levels = answers.levels[: len(computers)]
        return self.counted(replace(answers, count=0, names=names, computers=computers, levels=levels), count)

    def named(self, answers: Answers, value: str) -> tuple[Answers, Event]:
        """Before the count is known, the names given are everyone."""
        free = (answers.count or self.seats) - len(answers.names)
        said = [each for each in listed_names(value, pair=free > 1 or answers.in_teams) if each]
        self.refuse_rude_names(said, answers)
        if value == NUMBERS:
            said = [f"Player {seat + 1}" for seat in range(len(answers.names), answers.count)]
        elif answers.in_teams and answers.count and len(said) > 1 and COMPUTER not in said:
            if {Name(each).key for each in said} & {
                each.key for name in answers.names for each in Name(name).members
            }:
                raise Rejected(Remark.NAME_TAKEN)
            return self.teamed(answers, said)
        names, computers = list(answers.names), list(answers.computers)
        in_a_team = {each.key for name in map(Name, names) for each in name.members if each != name}
        for name in said:
            if name == COMPUTER:
                computers.append(name := laptop_name(names))
            if answers.count or Name(name).key not in in_a_team:
                names.append(name)
        added, count = names[len(answers.names) :], answers.count or len(names)
        if len({Name(name).key for name in names} - in_a_team) < len(names):
            raise Rejected(Remark.NAME_TAKEN)
        if len(computers) >= count > 0:
            raise Rejected(Remark.NEEDS_A_PERSON)
        if len(added) > free and not (answers.count or answers.in_teams):
            return replace(answers, in_teams=True), Remark.COUNT_THE_TEAMS
        if not 0 < len(added) <= free:
            raise Rejected(TooMany(free))
        return replace(answers, count=count, names=tuple(names), computers=tuple(computers)), Noted(
            tuple(added)
        )

    def closed(self, answers: Answers) -> tuple[Answers, Event]:
        """With those who are seated, however many were counted."""
        if len(answers.computers) == len(answers.names):
            raise Rejected(Remark.NEEDS_A_PERSON)
        return replace(answers, count=len(answers.names)), Noted(answers.names)

    def teamed(self, answers: Answers, said: Sequence[str]) -> tuple[Answers, Event]:
        """The team sits where the first of them did, or next."""
        self.refuse_rude_names(said, answers)
        found = [(not answers.in_teams and find_name(each, answers.names)) or Name(each) for each in said]
        keys = {each.key for each in found}
        seated = [
            name for name in map(Name, answers.names) if keys & {each.key for each in (name, *name.members)}
        ]
        team = Name.of_team(filter(None, (*seated, *found)))
        if COMPUTER in said or set(seated) & set(answers.computers):
            raise Rejected(Refused(Refusal.NOT_A_PERSON))
        if not MIN_PLAYERS <= len(team.members) <= MOST_IN_A_TEAM:
            raise Rejected(Refused(Refusal.TEAM_TOO_LARGE if team.members[1:] else Refusal.SAME_PLAYER))
        names = [team if name in seated else name for name in answers.names if name not in seated[1:]]
        names += [] if seated else [team]
        count = answers.count
        if count and not answers.in_teams:  # it was people who were counted
            count = max(
                count - (_sharing(names) - _sharing(answers.names)), len(names), min(count, MIN_PLAYERS)
            )
        if len(names) > (answers.count or self.seats):
            raise Rejected(TooMany(0))
        return replace(answers, names=tuple(names), count=count), Agreed(Arrangement(Change.TEAM, name=team))

    def refuse_rude_names(self, names: Sequence[str], answers: Answers) -> None:
        adults = answers.audience is Audience.ADULTS
        if any(is_rude_name(name, lambda word: self.unfit(word, adults)) for name in names):
            raise Rejected(Refused(Refusal.RUDE_NAME))

    def next_after(self, answers: Answers, before: SetupQuestion) -> SetupQuestion | SetUp:
        if not answers.count:
            return AskingCount(answers, before)
        if (
            answers.count == len(answers.names) == 1 and not self.opponents
        ):  # one person alone plays the laptop
            laptop = (laptop_name(answers.names),)
            answers = replace(answers, names=answers.names + laptop, computers=laptop)
        if answers.audience is Audience.CHILDREN:
            answers = replace(answers, levels=(Level.EASY,) * len(answers.computers))
        if len(answers.levels) < len(answers.computers):
            return AskingLevel(answers, before)
        if len(answers.names) < answers.count:
            return AskingName(answers, before)
        if answers.variant is None:
            return AskingVariant(answers, before)
        names, computers = list(answers.names), dict(zip(answers.computers, answers.levels, strict=True))
        for level in self.opponents:  # seats asked for by flag come last
            names.append(laptop_name(names))
            computers[names[-1]] = level
        rules = (
            answers.variant,
            answers.finish,
            self.table_calls,
            answers.min_length,
            answers.limit,
            answers.audience,
        )
        return SetUp(Lineup(HouseRules(tuple(names), *rules), computers), dictionary=answers.dictionary)


def _sharing(names: Sequence[str]) -> int:
    """How many more people there are than seats."""
    return sum(len(Name(name).members) - 1 for name in names)
