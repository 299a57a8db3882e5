"""Words for each question that the referee asks."""

from collections.abc import Mapping

from ghost_voice.referee.announcements import Line, Spelled
from ghost_voice.referee.catalogue import table
from ghost_voice.referee.catalogue.captions import caption
from ghost_voice.referee.catalogue.rounds import Withholds, written
from ghost_voice.referee.catalogue.sentences import ENDS, SETUP, STAKES, listed
from ghost_voice.referee.intents import Intent, Letter, Naming, Spelling
from ghost_voice.referee.roster import Presets
from ghost_voice.referee.states import (
    CheckingDefence,
    Confirming,
    DidYouMean,
    Question,
    Stake,
    WhatName,
    WhichEnd,
    WhichLetter,
)
from ghost_voice.rules import End, Game


def asked(question: Question, setting: Game | Presets, nato: Mapping[str, str], withholds: Withholds) -> Line:
    match question:
        case WhichLetter(()):
            return ("Which letter was it?",)
        case WhichLetter(options):
            sided = len({option.end for option in options}) > 1
            words = [
                nato[each.letter] + (f" {ENDS[each.end]}" if sided and each.end else "") for each in options
            ]
            either = f"{', '.join(words[:-1])}, or {words[-1]}?".capitalize()
            return (f"Was that {words[0]}?" if len(words) == 1 else either,)
        case WhichEnd(letter):
            return ("Which end? ", Spelled(letter), " in front, or at the end?")
        case DidYouMean(intent, _, undoes_a_loss, tries):
            loss = f" {STAKES[Stake.UNDO_LOSS]}" if undoes_a_loss else ""
            return (
                "Did you mean: ",
                *_guess(intent, isinstance(setting, Game) and setting.challenged, withholds),
                f"?{loss}{' Yes, or no?' if tries > 1 else ''}",
            )
        case WhatName():
            return ("What is the name? Say it, or spell it.",)
        case Confirming(arrangement=arrangement) if arrangement and isinstance(setting, Game):
            return table.proposed(arrangement, setting)
        case Confirming(_, stake, word) if isinstance(setting, Game):
            subject = "That" if withholds(word) else written(word)
            return (*([subject] if word else []), STAKES[stake].format(player=setting.player))
        case CheckingDefence(letters, reminded) if withholds(letters):
            return ("I will not spell that back. Is it your word?" + (" Yes, or no?" if reminded else ""),)
        case CheckingDefence(letters, reminded):
            return (Spelled(letters), ". Is that right? Yes, or no?" if reminded else ". Is that right?")
    assert isinstance(setting, Presets) and not isinstance(question, Confirming)
    seat, teams = len(question.answers.names) + 1, question.answers.in_teams
    who = "Who is next, clockwise?" if seat > 1 else "Who starts? Say or spell a name."
    text = SETUP[type(question)][question.misses and 2 - question.misses % 2].format(
        players=listed(setting.unfinished or [""]),
        same=" Or say, same as last time." if setting.last else "",
        who=f"Who is in team {seat}?" if teams else who,
        seats="teams" if teams else "players",
        of_you="teams" if teams else "of you",
        seat=seat,
    )
    return (text,)


def _guess(intent: Intent, defending: bool, withholds: Withholds) -> Line:
    match intent:
        case Letter(letter, end, mend):
            return (
                "change it to " if mend else "",
                Spelled(letter),
                " in front" if end is End.FRONT else "",
            )
        case Spelling(letters) if defending:
            return (caption(Naming(letters), withholds),)
        case Spelling(letters) if not withholds(letters):
            return (Spelled(letters),)
    return (caption(intent, withholds),)
