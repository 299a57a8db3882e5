"""What a page is sent. docs/for-programs.md describes it."""

from typing import Any

from ghost_voice.referee.view import Offer, Seat
from ghost_voice.screen.picture import loss_letters
from ghost_voice.web import offers
from ghost_voice.web.showing import Showing


def state_of(showing: Showing, laptop: bool) -> dict[str, Any]:
    picture, view, hidden = showing.picture, showing.picture.view, showing.private and not laptop
    return {
        "moment": showing.moment,
        "laptop": laptop,
        "title": [part for part in view.title.split("   ") if part],
        "setting_up": view.setting_up,
        "fragment": view.fragment,
        "newest": view.newest,
        "turn": view.turn,
        "challenge": view.challenged,
        "winners": view.winners,
        "seats": [_seat(seat) for seat in view.seats],
        "loss_letters": loss_letters(view),
        "losing_word": view.losing_word,
        "verdict": view.verdict or showing.ended.verdict,
        "meaning": view.meaning or showing.ended.meaning,
        "looked_up": view.looked_up,
        "prompt": view.prompt,
        "said": "" if hidden else picture.said,
        "question": "" if hidden else view.question,
        "offers": [_offer(name, offer) for name, offer in offers.open_to(showing, laptop).items()],
        "announcements": [
            {"number": said.number, "text": said.text}
            for said in showing.announcements
            if laptop or not said.private
        ],
        "activity": "paused" if view.paused else picture.activity.name.lower(),
        "took": picture.took,
        "took_from": picture.took_from.name.lower() if picture.took_from else None,
        "talk_count": showing.talk_count,
        # These name the laptop's files and devices.
        "notices": [message for _, message in picture.notices] if laptop else [],
        "phones_address": showing.phones_address,
        "inviting": bool(picture.invitation),
    }


def _seat(seat: Seat) -> dict[str, Any]:
    return {
        "number": seat.number,
        "name": seat.name,
        "losses": seat.losses,
        "out": seat.out,
        "skipped": seat.skipped,
        "computer": seat.computer,
    }


def _offer(name: str, offer: Offer) -> dict[str, Any]:
    return {
        "name": name,
        "label": offer.label,
        "use": offer.use.name.lower(),
        "blank": offers.blank_in(offer.intent),
    }
