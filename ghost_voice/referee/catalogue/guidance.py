"""What can be said now: as a list for the screen, in brief for someone who is lost, and at length as help."""

from collections.abc import Mapping

from ghost_voice.referee.catalogue.sentences import ENDS, RULES, SEATS, SETUP_CHOICES, listed
from ghost_voice.referee.roster import Presets
from ghost_voice.referee.states import (
    AskingCount,
    AwaitingDefence,
    CheckingDefence,
    Confirming,
    DidYouMean,
    GameOver,
    Paused,
    Question,
    SetupQuestion,
    State,
    WhatName,
    WhichEnd,
    WhichLetter,
)
from ghost_voice.rules import Game, Variant


def choices(state: State, game: Game | Presets, nato: Mapping[str, str]) -> tuple[str, ...]:
    match state:
        case Paused():
            return ("resume",)
        case SetupQuestion():
            same = isinstance(state, AskingCount) and isinstance(game, Presets) and game.last
            return (*SETUP_CHOICES[type(state)], *(["same as last time"] if same else []))
        case WhichLetter(()):
            return ("the right letter", "never mind")
        case WhichLetter((_, _, *_) as options):
            return (
                *dict.fromkeys(nato[each.letter] for each in options),
                "another letter",
                "neither",
            )
        case WhatName():
            return ("a name", "never mind")
        case WhichEnd():
            return (*ENDS.values(), "no")
        case CheckingDefence():
            return ("yes", "no", "more letters")
        case WhichLetter() | DidYouMean() | Confirming():
            return ("yes", "no")
        case AwaitingDefence():
            return ("spell a word", "done", "concede", "repeat", "help")
        case GameOver():
            return (
                "play again",
                "switch to ...",
                "... joins",
                "what does that mean?",
                "what could I have said?",
                "quit",
            )
    if not isinstance(game, Game):
        return ()
    hint = ("hint",) if game.hints(game.speaker) else ()
    if not game.fragment:
        return (
            "a letter",
            *hint,
            *(["what does that mean?"] if game.last_word else []),
            *(("what could I have said?", "undo") if game.outcomes else ("... joins", "switch to ...")),
            "score",
            "help",
        )
    move = ("S in front", "S at the end") if game.house.variant is Variant.SUPERGHOST else ("a letter",)
    word = ("word",) if game.house.table_calls and len(game.fragment) >= game.min_length else ()
    return (*move, *word, *hint, "challenge", "no, B", "repeat", "undo", "help")


def what_can_be_done(game: Game) -> str:
    if game.over:
        return "Say play again, or quit."
    if game.challenged:
        return "Spell a word, or concede."
    return "Add a letter, challenge, or surrender." if game.fragment else "Start with any letter."


def help_for(state: State, game: Game | Presets, nato: Mapping[str, str]) -> str:
    if isinstance(state, SetupQuestion):
        return "Say no to go back, how to play, or quit."
    if isinstance(state, Question):
        return f"Say {listed(choices(state, game, nato), 'or')}."
    assert isinstance(game, Game)
    if game.over:
        asks = "score, what does that mean, what could I have said"
        return f"Say play again, {asks}, undo, or quit. {SEATS} {RULES}"
    if game.challenged:
        return "Spell one word, letter by letter, then say done. Or say concede, repeat, or undo."
    move = "Say a letter, or a word for it, like bravo."
    if game.house.variant is Variant.SUPERGHOST:
        move = "Say a letter and in front, or at the end. Or spell the whole new fragment."
    word = "word, " if game.house.table_calls else ""
    word += "hint, " if game.hints(game.speaker) else ""
    if not game.moves:
        ask = "Ask what a word means, like: define cabin. Or ask about the rules."
        more = f"{ask} {SEATS}" if game.begun else f"{ask} {SEATS} {RULES}"
    else:
        more = f"If I mishear, say no, and then the right letter. {SEATS}"
    return (
        f"{move} Or say challenge, surrender, {word}repeat, score, undo, pause, how to play, or quit. {more}"
    )


def what_fits(state: State, game: Game | Presets, nato: Mapping[str, str]) -> str:
    """Two or three things, and never a move to make."""
    if isinstance(state, Question) or not isinstance(game, Game):
        return f"Say {listed(choices(state, game, nato)[:3], 'or')}."
    if game.over:
        return "Say play again, score, or quit."
    if game.challenged:
        return "Spell a word, or say concede, or repeat."
    return "Say a letter, challenge, or repeat." if game.moves else "Say a letter, score, or help."
