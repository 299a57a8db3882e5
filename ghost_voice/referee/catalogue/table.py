"""Words for changes to who plays and how, and for the night's tally."""

from collections import Counter

from ghost_voice.referee.announcements import Line, as_text
from ghost_voice.referee.catalogue.rounds import tally
from ghost_voice.referee.catalogue.sentences import counted, in_words, listed
from ghost_voice.referee.events import Arranged
from ghost_voice.rules import CHILDRENS_HINTS, GHOST, MIN_LENGTH, Arrangement, Audience, Change, Finish, Game

_AUDIENCES = {
    Audience.FAMILY: "I will keep it clean",
    Audience.CHILDREN: "Children are playing",
    Audience.ADULTS: "Adults only, so I will say swear words",
}
_HINTS_FOR_ALL = f"If you are stuck, say hint: you have {in_words(CHILDRENS_HINTS)} each."


def proposed(arrangement: Arrangement, game: Game) -> Line:
    name = arrangement.name if arrangement.seat is None else game.name(arrangement.seat)
    return (*said(arrangement, name, game), ". Is that right?")


def arranged(event: Arranged, game: Game) -> Line:
    """As things stand after it."""
    made, name, when = event.arrangement, event.former_name, ""
    waiting = game.seating.order != game.seating.next_order
    if made in game.deferred[-len(game.players) :] and game.before and game.deferred != game.before.deferred:
        when = ", from the next game"
    elif made.change in (Change.JOIN, Change.SWAP, Change.SPLIT) and waiting:
        when = f", from the next {'game' if game.over else 'round'}"
    elif made.change is Change.SKIP:
        when = f", until you say: {name} is back"
    seat = game.seating.seat_of(name) if made.change in (Change.JOIN, Change.TEAM) else None
    lost = game.losses[seat] if seat in game.seating.order and seat is not None and not when else 0
    losses: Line = (", with ", *tally(lost)) if lost else ()
    discarded = " That round is discarded." if event.discarded else ""
    return (*said(made, name, game), *losses, f"{when}.{_for_children(made, game)}{discarded}")


def said(made: Arrangement, name: str, game: Game | None = None) -> Line:
    other = game.name(made.other) if game and made.other is not None else ""
    match made.change:
        case Change.JOIN:
            return (f"{name} joins{other and f' after {other}'}{made.value and f', playing {made.value}'}",)
        case Change.HANDICAP:
            return (f"{name} starts with ", *tally(int(made.value)))
        case Change.HINTS:
            return (f"{name} gets {counted(int(made.value), 'hint')}",)
        case Change.MIN_LENGTH:
            return (f"Words of {in_words(int(made.value))} letters or more count",)
        case Change.LIMIT:
            return (f"First to {in_words(int(made.value))} is out",)
        case Change.AUDIENCE:
            return (_AUDIENCES[Audience(made.value)],)
    sentences = {
        Change.LEAVE: f"{name} is leaving",
        Change.SKIP: f"Skipping {name}",
        Change.RETURN: f"{name} is back",
        Change.SWAP: f"{name} and {other} swap places",
        Change.RENAME: f"{name} is now {made.name}",
        Change.TEAM: f"{name} are a team",
        Change.SPLIT: f"{name} {'plays alone' if made.seat is None else 'play apart'}",
        Change.VARIANT: f"Switching to {made.value.capitalize()}" if game else made.value.capitalize(),
        Change.FINISH: "Fixed rounds" if made.value == Finish.FIXED else "Elimination",
        Change.DICTIONARY: f"Using the {made.value} word list",
        Change.LEVEL: f"{name} plays {made.value}",
    }
    return (sentences[made.change],)


def _for_children(made: Arrangement, game: Game) -> str:
    if made.change is not Change.AUDIENCE or not game.children:
        return ""
    switched = game.last and game.last.arrangement and game.last.arrangement.change is Change.DICTIONARY
    words = f" Common words{', from the next game' if game.deferred else ''}." if switched else ""
    return f"{words} {_HINTS_FOR_ALL}"


def newcomers(game: Game) -> str:
    """Those who sat down as the last round ended."""
    earlier = game.before.seating.order if game.before and game.just_lost else game.seating.order
    names = [game.name(seat) for seat in game.seating.order if seat not in earlier]
    return f"{listed(names)} {'is' if len(names) == 1 else 'are'} in. " if names else ""


def unusual_rules(game: Game) -> str:
    house, told = game.house, []
    if house.min_length != MIN_LENGTH:
        told.append(Arrangement(Change.MIN_LENGTH, value=str(house.min_length)))
    if house.limit != len(GHOST) and not game.rounds:
        told.append(Arrangement(Change.LIMIT, value=str(house.limit)))
    if game.adults:
        told.append(Arrangement(Change.AUDIENCE, value=house.audience))
    return "".join(f" {as_text(said(each, ''))}." for each in told)


def level_table(game: Game) -> Line:
    line: Line = (f"{_HINTS_FOR_ALL} ",) if game.children else ()
    for player in (game.players[seat] for seat in game.seating.order):
        line += (
            (f"{player.name} starts with ", *tally(min(player.handicap, game.house.limit - 1)), ". ")
            if player.handicap
            else ()
        )
        line += (f"{player.name} gets {counted(player.hints, 'hint')}. ",) if player.hints else ()
    return line


def games_won(game: Game) -> str:
    wins = ", ".join(f"{game.name(seat)} {count}" for seat, count in Counter(game.wins).most_common())
    return f" Games won: {wins}." if wins else ""
