"""Candidates that are one letter, however it is put, and those that only sound like one."""

import math
from collections.abc import Iterator
from dataclasses import replace
from heapq import nlargest
from itertools import pairwise

from ghost_voice.hearing.interpret import lone_words
from ghost_voice.hearing.interpret.candidates import UNLISTED, Candidate, Features, Memory, Span, scaled
from ghost_voice.hearing.interpret.features import HEAD, PRIOR, WHOSE_VOICE, WORD_LIST, Sort
from ghost_voice.hearing.interpret.interpreter import LETTERS, Interpreter, hesitates, keywords, only_a_filler
from ghost_voice.hearing.interpret.meanings import Meanings, Shape
from ghost_voice.hearing.interpret.phrases import BLOCK, NEXT_LETTER, REMARK, SPOTTED, is_a_courtesy, wording
from ghost_voice.hearing.interpret.second_thoughts import Rethinker
from ghost_voice.hearing.interpret.slots import Strings, likeliest
from ghost_voice.hearing.interpret.surroundings import after_ones_own_move, after_the_last_move
from ghost_voice.language.letters import Run, Way, without_start
from ghost_voice.language.parse import Reading
from ghost_voice.referee.expectation import Expectation, Stage
from ghost_voice.referee.intents import Letter
from ghost_voice.rules import ALPHABET, End, Variant

_LONE_SECONDS = 1.5  # any shorter word may be a letter, whatever it was heard as
_SOONEST_TWICE_SECONDS, _TWICE_SECONDS = 0.4, 2.2
_ABRUPT_SECONDS, _OVER_TALK = 0.27, 0.1
_LETTERS_EACH, _SHAPES_EACH = 4, 2
_HEARD = math.log(
    0.15
)  # the chance, as a lone word, at which a way of putting it is weighed though nothing wrote it


def letters(
    interpreter: Interpreter, span: Span, common: Features, memory: Memory, speaker: Rethinker
) -> Iterator[Candidate]:
    expected, language = interpreter.expectation, interpreter.language
    thinking_on = len(span) > 1 and hesitates(language, span[-1])  # "let me think... hmm" is no M
    if all(only_a_filler(language, each) for each in span[: len(span) - thinking_on]):
        return
    if _only_a_courtesy(interpreter, span):
        return
    found, spotted, sounds = (
        interpreter.meanings(span),
        interpreter.slots(span).get(HEAD),
        _sounds(interpreter, span),
    )
    like = interpreter.sounds_most_like(span[-1]) if memory.slips else ""
    likely = _likely(interpreter, span) | {meant for heard, meant in memory.slips if heard == like}
    in_the_slots, refused = interpreter.in_the_slots(span), _refused(interpreter, span)
    for shape, reading in _shapes(interpreter, span, sounds).items():
        assert reading.run
        initial = reading.run.example[:1].upper()
        one_letter = len(span) > 1 or not (shape.whole or shape.rethought)  # in an utterance of its own
        holding_it = span[:1] if shape.whole and shape.end is End.FRONT else span
        as_one_word = lone_words.letters(language, holding_it, shape.way) if one_letter else {}
        usual = likely | set(initial) & set(ALPHABET)
        if shape.way is Way.SOUND:
            usual = {*nlargest(_LETTERS_EACH, sounds, key=sounds.__getitem__), *_written_sounds(found)}
        proposed = sorted(usual | {letter for letter, score in as_one_word.items() if score > SPOTTED})
        put = common | _how_put(shape, reading, found)
        if other := common.get("lone word chance of another word"):
            put["lone word chance of another word, when brisk"] = other * common["too short for a word"]
        if shape.way is Way.NATO:
            # That network knows these in few voices, and they are what a player falls back on.
            put, as_one_word = {name: put[name] for name in put if not name.startswith("lone word")}, {}
            put["by nato, with letters just before"] = common.get("letters just before", 0.0)
        if len(span) > 1 and not (shape.whole or shape.twice or shape.rethought or reading.run.example):
            put["passes over a letter"] = interpreter.letterness(span[0]) * interpreter.letterness(span[1])
        heard = Strings([_said(interpreter, each, shape, reading) for each in proposed])
        by_head = [] if spotted is None else list(map(float, heard.scores(spotted)))
        # "Duh for dog" has a sound, where "D for dog" has a name.
        sounded = shape.way is Way.SOUND or bool(by_head and sounds.get(initial, UNLISTED) > max(by_head))
        by_head = [sounds.get(each, UNLISTED) for each in proposed] if sounded else by_head
        rethink = not shape.mend or without_start(reading.words, language.second_thoughts) is not None
        for place, letter in enumerate(proposed):
            if letter in refused and not shape.mend:  # "no, T" may be written as "not T"
                continue
            intent = Letter(letter, shape.end, speaker.mends(interpreter, letter, reading.words, shape.mend))
            features = put | _which_letter(letter, found) | in_the_slots[letter]
            features |= lone_words.of_one(as_one_word, letter, ", among other words" * shape.framed)
            shares = [features[f"{name} share"] for name in found]
            if by_head:
                features["head score"] = scaled(by_head[place])
                features["head letter"] = scaled(by_head[place] - max(by_head))
                features["head chance"] = math.exp(by_head[place])
                shares.append(features["head chance"])
                if sounded:
                    features |= _sound_as_a_letter(by_head[place], max(by_head))
            features["every source has the letter"] = math.prod(shares) ** (1 / len(shares))
            features["some source has the letter"] = max(shares)
            for name in ("unlike the player", "more like another seat"):  # somebody may speak for a child
                features[f"{name}, and is clear"] = features.get(name, 0) * sum(shares) / len(shares)
            features |= _as_put(shape, letter, found, features)
            if shape.way is Way.NAME:  # some are far more often heard in talk, or in other letters
                features[f"the name {letter}"] = 1
            if expected.mendable is not None and _begins_like_a_no(found):
                features["begins like a no, and mends" if intent.mend else "begins like a no, and plays"] = 1
            if initial:
                features["the example fits" if initial == letter else "the example does not fit"] = 1
            if shape.way is Way.NAME and (count := memory.slips.get((like, letter))):
                slip = "confirmed" if like == letter else "misheard"
                features[f"{PRIOR}this player's {slip} letter"] = math.log1p(count)
            bare = shape == _bare(expected, shape.way)
            move = Candidate(
                _label(intent, shape), intent, Sort.LETTER, features, span, letter=letter if bare else ""
            )
            if (prior := interpreter.priors.of_letter(intent)) is not None:
                if prior.get(f"{WORD_LIST}leads to no word"):
                    prior[f"{WORD_LIST}leads to no word, and is clear"] = sum(shares) / len(shares)
                if shape.way is Way.NAME and letter in language.exclamations:
                    prior |= _against_a_cry(span, reading)
                patience = max(
                    _patience(expected, intent, shape), BLOCK * (bare and _is_abrupt(span, common))
                )
                yield replace(
                    move, features=features | prior, patience=patience, second_thought=intent.mend and rethink
                )
            if expected.stage is Stage.MOVE and not (shape.mend or intent.mend):
                yield from _no_move(interpreter, move, shape.way, memory)


def _only_a_courtesy(interpreter: Interpreter, span: Span) -> bool:
    """Whisper may write "thank you" for a Q, but then the other recognizer has one word, or a letter."""
    written, known = [each.best for each in span[-1].evidence.values()], interpreter.language
    spelled = any(word in known.by_name for words in written for word in words if word not in ("a", "i"))
    several = len(written) > 1 and min(map(len, written)) > 1
    return several and not spelled and is_a_courtesy(interpreter, span)


def _begins_like_a_no(found: dict[str, Meanings]) -> bool:
    """The recognizers often write "now, tango" for "no, tango"."""
    return any(len(each.best) > 1 and each.best[0] in ("no", "now", "know") for each in found.values())


def _likely(interpreter: Interpreter, span: Span) -> set[str]:
    """The few letters that any recognizer puts first, and those that the turn makes worth weighing."""
    expected, found = interpreter.expectation, interpreter.meanings(span).values()
    tables = [table for each in found for table in (each.letters, each.accented_letters)]
    if (spotted := interpreter.slots(span).get(HEAD)) is not None:
        tables.append(dict(zip(ALPHABET, map(float, LETTERS.scores(spotted)[1:]), strict=True)))
    likely = {letter for table in tables for letter in nlargest(_LETTERS_EACH, table, key=table.__getitem__)}
    return (
        likely
        | {each.letter for each in expected.answers if isinstance(each, Letter)}
        | set(expected.fragment[:1])
    )


def _refused(interpreter: Interpreter, span: Span) -> set[str]:
    """In "definitely not L", the L is as clear as in a move."""
    known = interpreter.language
    pairs = (pair for each in interpreter.meanings(span).values() for pair in pairwise(each.best))
    return {known.letter_like(word) for before, word in pairs if before == "not"}


def _sounds(interpreter: Interpreter, span: Span) -> dict[str, float]:
    """The head's log chance that each letter was given by its sound."""
    by_phonic = interpreter.language.by_phonic
    return {letter: score for word, score in keywords(span).items() for letter in by_phonic.get(word, "")}


def _sound_as_a_letter(score: float, best: float) -> Features:
    """Too few sounds are heard in training to earn weights of their own, so they share the names'."""
    return {
        "head has the letter": scaled(score),
        "head ends with the letter": scaled(score),
        "head one letter": scaled(best),
        "head no letter": scaled(math.log(max(-math.expm1(best), math.exp(UNLISTED)))),
    }


def _written_sounds(found: dict[str, Meanings]) -> set[str]:
    return {letter for each in found.values() for letter in each.sounds}


def _bare(expected: Expectation, way: Way = Way.NAME) -> Shape:
    return Shape(way, None if expected.variant is Variant.SUPERGHOST and expected.fragment else End.BACK)


def _shapes(interpreter: Interpreter, span: Span, sounds: dict[str, float]) -> dict[Shape, Reading]:
    expected, found = interpreter.expectation, interpreter.meanings(span).values()
    shapes: dict[Shape, Reading] = {}
    for meanings in found:
        for shape, (_, reading) in list(meanings.shapes.items())[:_SHAPES_EACH]:
            if shape.way is not Way.SOUND or sounds:  # which only the head tells from words
                shapes.setdefault(shape, reading)
    if expected.stage.setting_up:
        return shapes
    spotted, seconds = interpreter.slots(span).get(HEAD), span[-1].end - span[0].start
    by_head = "" if spotted is None else likeliest(spotted)
    unwritten = Reading(None, Run("?", Way.NAME), words=("?",))
    # "I would have said P" is as short as a slow letter, and only its words can tell what it means.
    if len(span) == 1 and seconds < _LONE_SECONDS and not interpreter.is_a_sentence(span):
        if len(by_head) == 1 or any(len(each.best) <= 1 for each in found):
            shapes.setdefault(_bare(expected), unwritten)
        if max(sounds.values(), default=UNLISTED) > SPOTTED:
            shapes.setdefault(_bare(expected, Way.SOUND), unwritten)
        for way in (Way.NAME, Way.NATO, Way.SOUND):
            if max(lone_words.letters(interpreter.language, span, way).values(), default=UNLISTED) > _HEARD:
                shapes.setdefault(_bare(expected, way), unwritten)
    if len(by_head) == 2 and seconds < _TWICE_SECONDS and expected.stage is Stage.MOVE:
        shapes.setdefault(replace(_bare(expected), twice=True), unwritten)
    if seconds < _SOONEST_TWICE_SECONDS:  # Whisper often writes a brisk letter twice
        for shape in [each for each in shapes if each.twice]:
            del shapes[shape]
            shapes.setdefault(replace(shape, twice=False), unwritten)
    return shapes


def _said(interpreter: Interpreter, letter: str, shape: Shape, reading: Reading) -> str:
    """The letter names and NATO words that the head should find."""
    assert reading.run
    run = reading.run
    if shape.whole:
        return letter + run.letters[1:] if shape.end is End.FRONT else run.letters[:-1] + letter
    if shape.mend and "not" in reading.words:  # "B, not D", or "not D, B"
        mended = interpreter.expectation.fragment[-1:]
        return letter + mended if "not" in reading.words[-2:] else mended + letter
    twice = shape.twice or (run.example,) in interpreter.language.by_nato
    return (reading.unsaid if shape.rethought else "") + letter * (2 if twice else 1)


def _how_put(shape: Shape, reading: Reading, found: dict[str, Meanings]) -> Features:
    features = {
        f"by {shape.way.name.lower()}": 1.0,
        "alone": float(not (shape.framed or shape.whole or shape.twice)),
        "after the fragment": float(shape.whole),
        "said twice": float(shape.twice),
        "rethought": float(shape.rethought),
    }
    if shape.way is Way.NAME and all(len(set(each.best)) > 1 for each in found.values()):
        features["alone, and written as several words"] = features["alone"]
    return features | wording(reading, found, {name: each.shapes.get(shape) for name, each in found.items()})


def _which_letter(letter: str, found: dict[str, Meanings]) -> Features:
    features = {}
    for name, meanings in found.items():
        score, every = meanings.letters.get(letter, UNLISTED), (UNLISTED, *meanings.letters.values())
        accented = meanings.accented_letters.get(letter, UNLISTED)
        features[f"{name} score"] = scaled(score)
        features[f"{name} letter"] = scaled(score - max(every))
        features[f"{name} share"] = math.exp(score) / sum(map(math.exp, every))
        features[f"{name} as written"] = scaled(meanings.written_letters.get(letter, UNLISTED))
        features[f"{name} in an accent"] = scaled(accented) - scaled(score)
    return features


def _as_put(shape: Shape, letter: str, found: dict[str, Meanings], features: Features) -> Features:
    """A NATO word or a sentence gives a recognizer more to go on than a bare name does."""
    more = {
        f"{name} heard it put so": scaled(each.puts.get((shape, letter), UNLISTED))
        for name, each in found.items()
    }
    for way, applies in (("by nato", shape.way is Way.NATO), ("in a sentence", shape.framed)):
        for name in found if applies else ():
            more[f"{name} heard it put so, {way}"] = more[f"{name} heard it put so"]
            more[f"{name} share, {way}"] = features[f"{name} share"]
        if applies and "head score" in features:
            more[f"head score, {way}"] = features["head score"]
    return more


def _against_a_cry(span: Span, reading: Reading) -> Features:
    """Only its tune tells "Why?" from Y."""
    if reading.asides and not reading.frame:
        return {"also a word, after a filler": 1}
    last = span[-1]
    features = {
        "also a word": 1.0,
        "also a word, rising": min(max(last.rise, 0), 0.5) * 2,
        "also a word, falling": min(max(-last.rise, 0), 0.5) * 2,
    }
    if last.unprompted:
        features["also a word, asked or exclaimed"] = float(last.unprompted.lively)
    return features


def _patience(expected: Expectation, letter: Letter, shape: Shape) -> float:
    """The fragment or "in front" may follow a Superghost letter. "C, A... C" may be a fresh start."""
    again = shape.whole and letter == Letter(expected.fragment[:1])
    return NEXT_LETTER if again or (letter.end is None and not letter.mend) else 0.0


def _is_abrupt(span: Span, common: Features) -> bool:
    """It may be a false start, however clear. Over talk, which hides its ends, a whole letter is as short."""
    return span[-1].seconds < _ABRUPT_SECONDS and common.get("long talk just before", 0) < _OVER_TALK


def _no_move(interpreter: Interpreter, move: Candidate, way: Way, memory: Memory) -> Iterator[Candidate]:
    """The same sound, meant as something else. With the same features, only its prior tells it apart."""
    expected, language, letter = interpreter.expectation, interpreter.language, move.letter
    if expected.rejected or any(isinstance(each, Letter) for each in expected.answers):
        return

    def instead(what: str, patience: float = 0.0) -> Candidate:
        features, unfinished = move.features | {f"{PRIOR}{what}": 1}, what if patience else ""
        label = f"{move.label}, as {what}"
        return replace(
            move, label=label, intent=None, features=features, patience=patience, unfinished=unfinished
        )

    assert isinstance(move.intent, Letter)
    if move.intent.letter == memory.last_letter and after_the_last_move(move.covers[0], memory):
        again = instead("the last move again")
        own = after_ones_own_move(move.covers[0], memory)
        yield replace(
            again, features=again.features | {f"{PRIOR}the last move again, in the same voice": own}
        )
    if not letter:
        return
    if expected.fragment.startswith(letter) and way in (Way.NAME, Way.NATO):
        begun = instead(f"the fragment begun by {way.name.lower()}", NEXT_LETTER)
        yield replace(begun, worth_asking=move.intent)  # if nothing follows, only its speaker knows
    if way is Way.NAME and letter in language.exclamations:
        yield instead("a remark begun", REMARK)
        cry = _by_anyone(instead("a cry"), "a cry")
        if expected.after_loss:
            cry = replace(_by_anyone(cry, "a cry after a loss"), worth_asking=move.intent, idle=True)
        yield cry
    for name in expected.names:
        is_nato = language.words_of(name) in language.by_nato
        if language.mistaken_for(name) == letter and is_nato == (way is Way.NATO):
            yield replace(instead("a player's name"), worth_asking=move.intent, idle=True)


def _by_anyone(cry: Candidate, kind: str) -> Candidate:
    """Anyone may cry out, where a move is mostly the player's."""
    whose = {f"{PRIOR}{kind}, {name}": cry.features.get(name, 0.0) for name in WHOSE_VOICE}
    return replace(cry, features=cry.features | whose | {PRIOR + kind: 1})


def _label(letter: Letter, shape: Shape) -> str:
    notes = {
        shape.way.name.lower(): True,
        "correction": letter.mend,
        "after the fragment": shape.whole,
        "in a sentence": shape.framed,
        "twice": shape.twice,
        "in front": shape.end is End.FRONT,
    }
    return f"{letter.letter} ({', '.join(note for note, applies in notes.items() if applies)})"
