"""Turns a tap into what was meant, or says why it does not count."""

from dataclasses import dataclass

from ghost_voice.referee.expectation import Heard
from ghost_voice.referee.intents import Source
from ghost_voice.referee.view import Use
from ghost_voice.web import offers
from ghost_voice.web.fields import Fields
from ghost_voice.web.limits import Refused
from ghost_voice.web.showing import Showing


@dataclass(frozen=True)
class Tap:
    moment: int  # that was on show
    offer: str
    text: str = ""  # for its blank
    seat: int | None = None  # none from a screen that acts for anybody

    @classmethod
    def of(cls, fields: Fields) -> "Tap":
        seat = fields.number("seat") if fields.has("seat") else None
        return cls(fields.number("moment"), fields.text("offer"), fields.text("text"), seat)


def meant(tap: Tap, showing: Showing, laptop: bool) -> Heard:
    """Call it on the loop's thread, where nothing can come between this and the referee."""
    view, took = showing.picture.view, showing.picture.took
    if tap.moment != showing.moment or showing.expectation is None:
        last = f" Last taken: {took}." if took else ""
        raise Refused(409, f"The game had already moved on, so that tap did nothing.{last}")
    offer = offers.open_to(showing, laptop).get(tap.offer)
    if offer is None and tap.offer in offers.open_to(showing, laptop=True):
        raise Refused(403, "Only the laptop's own page can do that.")
    if offer is None:
        raise Refused(409, "That cannot be done just now.")
    name = next((seat.name for seat in view.seats if seat.number == tap.seat), None)
    if offer.use is Use.MOVE and tap.seat is not None and name != view.turn:
        raise Refused(409, f"That is for {view.turn} to do.")
    return Heard(offers.filled(offer.intent, tap.text), Source.TAP, showing.expectation)
