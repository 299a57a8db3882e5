"""Words for changes to who plays and how, and for the night's tally."""

from collections import Counter

from ghost_voice.referee.announcements import Line
from ghost_voice.referee.catalogue.rounds import tally
from ghost_voice.referee.catalogue.sentences import counted, listed
from ghost_voice.referee.events import Arranged
from ghost_voice.rules import Arrangement, Change, Finish, Game


def proposed(arrangement: Arrangement, game: Game) -> Line:
    name = arrangement.name if arrangement.seat is None else game.name(arrangement.seat)
    return (*_said(arrangement, name, game), ". Is that right?")


def arranged(event: Arranged, game: Game) -> Line:
    """As things stand after it."""
    made, name, when = event.arrangement, event.former_name, ""
    if made in game.deferred:
        when = ", from the next game"
    elif made.change in (Change.JOIN, Change.SWAP) and game.seating.order != game.seating.next_order:
        when = f", from the next {'game' if game.over else 'round'}"
    elif made.change is Change.SKIP:
        when = f", until you say: {name} is back"
    seat = game.seating.seat_of(name) if made.change is Change.JOIN else None
    lost = game.losses[seat] if seat is not None and not when else 0
    losses: Line = (", with ", *tally(lost)) if lost else ()
    discarded = " That round is discarded." if event.discarded else ""
    return (*_said(made, name, game), *losses, f"{when}.{discarded}")


def _said(made: Arrangement, name: str, game: Game) -> Line:
    other = "" if made.other is None else game.name(made.other)
    match made.change:
        case Change.JOIN:
            return (f"{name} joins{other and f' after {other}'}{made.value and f', playing {made.value}'}",)
        case Change.HANDICAP:
            return (f"{name} starts with ", *tally(int(made.value)))
        case Change.HINTS:
            return (f"{name} gets {counted(int(made.value), 'hint')}",)
    sentences = {
        Change.LEAVE: f"{name} is leaving",
        Change.SKIP: f"Skipping {name}",
        Change.RETURN: f"{name} is back",
        Change.SWAP: f"{name} and {other} swap places",
        Change.RENAME: f"{name} is now {made.name}",
        Change.VARIANT: f"Switching to {made.value.capitalize()}",
        Change.FINISH: "Fixed rounds" if made.value == Finish.FIXED else "Elimination",
        Change.DICTIONARY: f"Using the {made.value} word list",
        Change.LEVEL: f"{name} plays {made.value}",
    }
    return (sentences[made.change],)


def newcomers(game: Game) -> str:
    """Those who sat down as the last round ended."""
    earlier = game.before.seating.order if game.before and game.just_lost else game.seating.order
    names = [game.name(seat) for seat in game.seating.order if seat not in earlier]
    return f"{listed(names)} {'is' if len(names) == 1 else 'are'} in. " if names else ""


def level_table(game: Game) -> Line:
    line: Line = ()
    for player in (game.players[seat] for seat in game.seating.order):
        line += (f"{player.name} starts with ", *tally(player.handicap), ". ") if player.handicap else ()
        line += (f"{player.name} gets {counted(player.hints, 'hint')}. ",) if player.hints else ()
    return line


def games_won(game: Game) -> str:
    wins = ", ".join(f"{game.name(seat)} {count}" for seat, count in Counter(game.wins).most_common())
    return f" Games won: {wins}." if wins else ""
