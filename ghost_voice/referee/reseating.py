"""Changes the seats at set-up, once people have been named. Each change reads the whole order back."""

from collections.abc import Sequence
from dataclasses import replace

from ghost_voice.referee import roster
from ghost_voice.referee.events import Event, Noted, Refused, Remark
from ghost_voice.referee.intents import COMPUTER
from ghost_voice.referee.roster import Presets, Rejected
from ghost_voice.referee.states import Answers
from ghost_voice.rules import Name, Refusal, find_name


def joined(presets: Presets, answers: Answers, name: str, after: str) -> tuple[Answers, Event]:
    """With no name, there is one more seat to ask about."""
    if (count := max(answers.count + (not name), len(answers.names) + 1)) > presets.seats:
        raise Rejected(Refused(Refusal.TABLE_IS_FULL))
    answers = replace(answers, count=count)
    if not name:
        return answers, Noted((str(count),))
    place = _found(answers, after)[0] + 1 if after else len(answers.names)
    answers, _ = presets.named(answers, roster.COMPUTER if name == COMPUTER else name)
    *names, newcomer = answers.names
    names.insert(place, newcomer)
    return _in_order(answers, names)


def left(answers: Answers, name: str) -> tuple[Answers, Event]:
    (place, leaver), names = _found(answers, name), list(answers.names)
    if names[place] != leaver:  # the rest of the team stay
        names[place] = Name.of_team(each for each in Name(names[place]).members if each != leaver)
        return _in_order(answers, names)
    del names[place]
    computers = tuple(each for each in answers.computers if each != leaver)
    if len(computers) == len(names):
        raise Rejected(Remark.NEEDS_A_PERSON)
    chosen = zip(answers.computers, answers.levels, strict=False)
    levels = tuple(level for each, level in chosen if each != leaver)
    count = max(answers.count - 1, len(names))
    return _in_order(replace(answers, count=count, computers=computers, levels=levels), names)


def renamed(presets: Presets, answers: Answers, name: str, wanted: str) -> tuple[Answers, Event]:
    (place, old), new, names = _found(answers, name), Name(wanted), list(answers.names)
    presets.refuse_rude_names([new], answers)
    people = (each for seat in map(Name, names) if seat != old for each in seat.members if each != old)
    if not new or {each.key for each in people} & {each.key for each in new.members}:
        raise Rejected(Remark.NAME_TAKEN)
    seat = Name(names[place])
    names[place] = new if seat == old else Name.of_team(new if each == old else each for each in seat.members)
    computers = tuple(new if each == old else each for each in answers.computers)
    return _in_order(replace(answers, computers=computers), names)


def swapped(answers: Answers, name: str, other: str) -> tuple[Answers, Event]:
    (one, _), (two, _), names = _found(answers, name), _found(answers, other), list(answers.names)
    names[one], names[two] = names[two], names[one]
    return _in_order(answers, names)


def started_by(answers: Answers, name: str) -> tuple[Answers, Event]:
    """Nobody changes chairs, so the rest still follow clockwise."""
    place, _ = _found(answers, name)
    return _in_order(answers, answers.names[place:] + answers.names[:place])


def _in_order(answers: Answers, names: Sequence[str]) -> tuple[Answers, Event]:
    return replace(answers, names=tuple(names)), Noted(tuple(names))


def _found(answers: Answers, said: str) -> tuple[int, str]:
    """The seat's place, and the name of the seat or of the one in its team who is meant."""
    name = answers.computers[-1] if said == COMPUTER and answers.computers else find_name(said, answers.names)
    if not name:
        raise Rejected(Refused(Refusal.NO_SUCH_PLAYER, said))
    return next(
        place for place, seat in enumerate(answers.names) if name in (seat, *Name(seat).members)
    ), name
