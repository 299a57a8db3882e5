"""What can be tapped now, and what each button is called."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from ghost_voice.referee import lookups, roster
from ghost_voice.referee.catalogue.sentences import ENDS
from ghost_voice.referee.intents import Choice, Command, Intent, Letter, Spelling
from ghost_voice.referee.proposals import Proposer
from ghost_voice.referee.roster import Presets
from ghost_voice.referee.states import (
    AskingCount,
    AskingLevel,
    AskingName,
    AskingVariant,
    Confirming,
    DidYouMean,
    GameOver,
    OfferingResume,
    Paused,
    Question,
    SetupQuestion,
    State,
    WhatName,
    WhichEnd,
    WhichLetter,
)
from ghost_voice.referee.view import Offer, Use
from ghost_voice.rules import End, Game, Level, Variant

_ON_THE_LAPTOP = (Command.QUIT, Command.PHONES, Choice(roster.SAME))
Labelled = Iterator[tuple[str, Intent]]


def offers(state: State, setting: Proposer | Presets, nato: Mapping[str, str]) -> tuple[Offer, ...]:
    by_use = {Use.ANSWER: _answers(state, setting, nato)}
    if not isinstance(state, Paused):
        if isinstance(setting, Proposer):
            by_use |= {Use.MOVE: _moves(state, setting), Use.MEND: _mends(state, setting)}
        by_use[Use.TABLE] = _for_anybody(setting.game if isinstance(setting, Proposer) else None)
    else:
        by_use[Use.TABLE] = iter([("Quit", Command.QUIT)])
    return tuple(
        Offer(label, intent, use, _meant(intent, state) in _ON_THE_LAPTOP or _resumes(intent, state))
        for use, each in by_use.items()
        for label, intent in each
    )


def _meant(intent: Intent, state: State) -> Intent:
    return state.intent if intent is Command.YES and isinstance(state, Confirming | DidYouMean) else intent


def _resumes(intent: Intent, state: State) -> bool:
    asked = state.then if isinstance(state, DidYouMean) else state
    return intent is Command.YES and isinstance(asked, OfferingResume)


def _answers(state: State, setting: Proposer | Presets, nato: Mapping[str, str]) -> Labelled:
    match state:
        case Paused():
            yield "Resume", Command.RESUME
        case GameOver():
            yield "Play again", Command.PLAY_AGAIN
        case WhichLetter(options, mend):
            sided = len({each.end for each in options}) > 1
            for each in options:
                end = f" {ENDS[each.end]}" if sided and each.end else ""
                yield f"{each.letter}, {nato[each.letter]}{end}", replace(each, mend=mend)
            if not options:
                yield "The right letter", Letter("", None, mend)
            yield ("Never mind", "No", "Neither")[min(len(options), 2)], Command.NO
        case WhichEnd():
            yield from (("In front", Command.FRONT), ("At the end", Command.BACK), ("No", Command.NO))
        case WhatName():
            yield from (("A name", Choice("")), ("Never mind", Command.NO))
        case AskingCount():
            yield "How many, or everyone's names", Choice("")
            if isinstance(setting, Presets) and setting.last:
                yield "Same as last time", Choice(roster.SAME)
        case AskingName():
            yield from (("A name", Choice("")), ("Computer", Choice(roster.COMPUTER)))
        case AskingLevel():
            yield from ((level.capitalize(), Choice(level)) for level in Level)
        case AskingVariant():
            yield from ((variant.capitalize(), Choice(variant)) for variant in Variant)
        case _ if isinstance(state, Question):
            yield from (("Yes", Command.YES), ("No", Command.NO))
    if isinstance(state, SetupQuestion) and state.before and not isinstance(state, OfferingResume):
        yield "Go back", Command.NO


def _moves(state: State, proposer: Proposer) -> Labelled:
    game = proposer.game
    if game.over or game.computers_turn:
        return
    if game.challenged:
        yield from (("Your word", Spelling("")), ("Concede", Command.CONCEDE))
    else:
        if not _mending(state):  # or the letter would be taken for the correction
            yield from _alphabets(game.fragment, game.house.variant, "Add a letter", mend=False)
        if game.moves:
            yield "Challenge", Command.CHALLENGE
        yield "Surrender", Command.SURRENDER
    if proposer.record.hints_left(game.speaker):
        yield "Hint", Command.HINT


def _mends(state: State, proposer: Proposer) -> Labelled:
    found = proposer.last_letter()
    asking = isinstance(state, WhichLetter | WhichEnd)  # then a letter answers the question
    if found and (before := found[0].before) and not asking:
        yield from _alphabets(before.fragment, before.house.variant, "Change the last letter", mend=True)
    if proposer.record.past:
        yield "Undo", Command.UNDO
    if proposer.record.future:
        yield "Redo", Command.REDO
    if proposer.can_overrule(allowed=True):
        yield "Allow that word", Command.IS_A_WORD
    if proposer.can_overrule(allowed=False):
        yield "Don't allow that word", Command.NOT_A_WORD


def _for_anybody(game: Game | None) -> Labelled:
    if game and game.house.table_calls and len(game.fragment) >= game.min_length:
        yield "That's a word", Command.WORD
    if game and not lookups.round_is_live(game):
        if game.last_word:
            yield "What does it mean?", Command.MEANING
            yield "Another meaning", Command.ANOTHER_MEANING
            yield "Use it in a sentence", Command.SENTENCE
        if game.outcomes:
            yield "What could I have said?", Command.REVIEW
    yield "Repeat", Command.REPEAT
    yield "Pause", Command.PAUSE
    yield "Show it on our phones", Command.PHONES
    yield "Quit", Command.QUIT


def _alphabets(fragment: str, variant: Variant, label: str, mend: bool) -> Labelled:
    if variant is Variant.GHOST or not fragment:
        yield label, Letter("", End.BACK, mend)
    else:
        yield from ((words.capitalize(), Letter("", end, mend)) for end, words in ENDS.items())


def _mending(state: State) -> bool:
    return isinstance(state, WhichLetter) and state.mend
