"""Every feature, by the sort of candidate that may have it. The weights file must name exactly these.

A candidate with any other is an error, so a renamed feature cannot be quietly left unweighed.
"""

from collections.abc import Sequence
from enum import StrEnum

from ghost_voice.hearing.recognize import GLANCE, VOSK
from ghost_voice.rules import ALPHABET

# A feature named with one of these tells what was likely before any sound was heard.
PRIOR, WORD_LIST = "prior: ", "prior: word list: "
HEAD = "head"
BIAS = "itself"  # which every candidate has
QUIET = ", in a quiet room"  # each of these has a twin, so named
SURER_IN_QUIET = (
    "vosk heard it put so", "whisper heard it put so", "head chance", "head spelling",
    "vosk wording came first", "lone word chance",
)  # fmt: skip
CHILD = ", at a child's pitch"  # and so has each of these
OTHERWISE_IN_A_CHILD = (
    "vosk score", "whisper score", "head score", "head chance", "vosk talk", "whisper talk", "head no letter",
    "log seconds", "lone word score", "lone word score of another word",
)  # fmt: skip
ADAPTED = ", through the adapter"  # and each of these
OTHERWISE_WHEN_ADAPTED = (
    BIAS, "whisper score", "whisper share", "whisper as written", "whisper heard it put so", "whisper talk",
    "whisper ends with the letter", "whisper wording came first", "whisper spelling",
    "whisper share of the new letter", "head score", "head chance", "doubt of the free words",
    "the free words read as talk", "words surely written, that read as talk",
)  # fmt: skip
WHOSE_VOICE = (
    "the player's voice is known",
    "like the player",
    "unlike the player",
    "more like another seat",
)
POINTLESS = (f"{PRIOR}about a stranger", f"{PRIOR}corrects nothing")  # only a template is believed in these
_CRIES = ("a cry", "a cry after a loss")
_UNADAPTED = (
    "unadapted words read as talk", "unadapted words surely written, that read as talk",
    "unadapted words differ", "unadapted words differ, and were surely written",
)  # fmt: skip
BY_UNADAPTED = "unadapted words give it"
_NEVER_AT_A_GLANCE = ("doubt of the free words", "also a word, asked or exclaimed")
_ONLY_WITH_BOTH = ("every recognizer wrote the same talk",)


class Sort(StrEnum):
    """Each has its own weights."""

    LETTER = "letter"
    PHRASE = "phrase"  # any other meaning that a template gives
    GUESS = "guess"  # at a wording that no template has
    SPELLING = "spelling"
    FALSE_START = "false start"
    NOT_UNDERSTOOD = "not understood"


def declared(sort: Sort, recognizers: Sequence[str]) -> list[str]:
    unprompted = list(recognizers) != [VOSK]
    if sort is Sort.GUESS and not unprompted:
        return []
    always, with_head = _BY_SORT[sort]
    # A false start is too short for the adapter.
    adapts = unprompted and GLANCE not in recognizers and sort is not Sort.FALSE_START
    long = () if sort is Sort.FALSE_START else ("too long for one word",)
    names = (BIAS, *_SURROUNDINGS, *long, *always, *(with_head if unprompted else ()))
    sources = (*recognizers, HEAD) if unprompted else recognizers
    plain = {
        name.format(recognizer=one, source=other)
        for name in names
        for one in recognizers
        for other in sources
        if not (sort is Sort.GUESS and name in POINTLESS)
        if not (GLANCE in recognizers and name in _NEVER_AT_A_GLANCE)
        if adapts or name not in (*_UNADAPTED, BY_UNADAPTED)
        if len(recognizers) > 1 or name not in _ONLY_WITH_BOTH
    }
    twins: list[tuple[str, tuple[str, ...]]] = [(QUIET, SURER_IN_QUIET), (CHILD, OTHERWISE_IN_A_CHILD)]
    twins += [(ADAPTED, OTHERWISE_WHEN_ADAPTED)] if adapts else []
    return sorted(plain | {name + ending for ending, some in twins for name in plain.intersection(some)})


def _priors(*names: str) -> tuple[str, ...]:
    return tuple(PRIOR + name for name in names)


_SURROUNDINGS = (
    "log seconds", "too short for a word", "level over the noise", "through a gate",
    "level under the player's usual", "a child's pitch",
    "letters just before", "talk just before", "long talk just before", "level over what is just before",
    "a short sound just before", "the same voice just before", "another voice's letter just before",
    "talk hard before", "the same voice's talk hard before", "a filler just before",
    "just after a move", "just after a move in the same voice", *WHOSE_VOICE,
)  # fmt: skip
_JOINED = ("log utterances", "longest pause", "spread of levels", "spread of voices")
_INTERRUPTED = (
    "interrupted", "interrupted, though finished", "interrupted by talk",
    "letters just after", "talk just after", "long talk just after",
    "level over what is just after", "the same voice just after", "another voice's letter just after",
)  # fmt: skip
_RECOGNITION = (
    "{recognizer} talk", "{recognizer} a word often said alone", "{recognizer} nothing",
    "{recognizer} log words",
)  # fmt: skip
_ANY_LONE_WORD = (
    "lone word score of another word", "lone word chance of another word",
    "lone word chance of no other word",
    "lone word score of several letters", "lone word chance of several letters",
)  # fmt: skip
_UNPROMPTED = (
    "doubt of the free words", "the free words read as talk", "a sure sentence", "a sure sentence of talk",
    "words surely written, that read as talk", "a sentence of talk that fits no template",
    "every recognizer wrote the same talk",
    "head no letter", "head one letter", "head sureness", "head a keyword",
    *_ANY_LONE_WORD, *_UNADAPTED,
)  # fmt: skip
_LONE_WORD = ("lone word score", "lone word chance", "lone word against its rivals")
_WORDING = (
    "log words of the template", "asides", "{recognizer} wording", "{recognizer} wording came first",
    "{recognizer} log words left over", "{recognizer} wrote something like it",
    "{recognizer} wording, the longer the surer", "every recognizer wrote something like it",
    "some recognizer has the wording first",
)  # fmt: skip
_IN_THE_SLOTS = ("{source} has the letter", "{source} ends with the letter")
_OF_A_NEW_LETTER = (
    f"{WORD_LIST}leads to no word", f"{WORD_LIST}leads only to rare words",
    f"{WORD_LIST}log chance by the words ahead", f"{PRIOR}a letter that was offered",
)  # fmt: skip
_OF_A_LETTER = (*_OF_A_NEW_LETTER, *_priors("correction", "corrects nothing"))
_OF_A_REQUEST = (
    "holds a free word",
    *_priors("answers the question", "objects to the readback", "everyday command", "rare command"),
    *_priors("a change to the table", "about a stranger", "a name was asked for", "a name that is no word"),
)
_LONGER_WAYS = ("by nato", "in a sentence")
_LETTER = (
    "by name", "by nato", "by example", "alone", "after the fragment", "said twice", "rethought",
    "{recognizer} score", "{recognizer} letter", "{recognizer} share", "{recognizer} as written",
    "{recognizer} in an accent", "every source has the letter", "some source has the letter",
    *(f"the name {letter}" for letter in ALPHABET),
    "unlike the player, and is clear", "more like another seat, and is clear",
    "the example fits", "the example does not fit",
    "{recognizer} heard it put so", "passes over a letter", "alone, and written as several words",
    "by nato, with letters just before",
    "begins like a no, and mends", "begins like a no, and plays",
    *(f"{{recognizer}} {each}, {way}" for each in ("heard it put so", "share") for way in _LONGER_WAYS),
    "the fragment's first letter, and then a letter",
    "interrupted, and no move",
    "also a word", "also a word, after a filler", "also a word, rising", "also a word, falling",
    f"{WORD_LIST}leads to no word, and is clear",
    *_priors("this player's confirmed letter", "this player's misheard letter"),
    *_priors("the fragment begun by name", "the fragment begun by name, and nothing followed"),
    *_priors("the fragment begun by nato", "the fragment begun by nato, and nothing followed"),
    *_priors("a remark begun", "a remark begun, and nothing followed"),
    *_priors(*_CRIES, *(f"{cry}, {each}" for cry in _CRIES for each in WHOSE_VOICE), "a player's name"),
    *_priors("the last move again", "the last move again, in the same voice"),
)  # fmt: skip
_LETTER_BY_HEAD = (
    "by sound", "head score", "head letter", "head chance",
    "also a word, asked or exclaimed", *(f"head score, {way}" for way in _LONGER_WAYS),
    *_LONE_WORD, *(f"{each}, among other words" for each in _LONE_WORD),
    "lone word chance of another word, when brisk",
)  # fmt: skip
_PHRASE = (
    "log seconds a word", "opening", "naming", "choice", "command",
    "{recognizer} wrote the name", "{recognizer} wrote something like the name",
    *_priors("names a word", "a sentence begun, and nothing followed"),
)  # fmt: skip
_PHRASE_BY_HEAD = ("head has its keyword", "head its keyword", "head its keyword's chance", *_LONE_WORD)
_GUESS = (
    "chance of the guess", "log odds of the guess", "a sure guess", "a sure guess, the longer the surer",
    "log odds of the guess, in a sure sentence", "a letter", "another letter than was written",
    "a name that is no word, surely written", "{recognizer} words give the guess",
    "every recognizer's words give the guess",
)  # fmt: skip
_SPELLING = (
    "letters in the first utterance", "letters in the last utterance", "letters in the emptiest utterance",
    "{source} heard several letters", "{source} spelling",
    "{source} spelling, against the best of its kind", "{source} letters too few or many",
    "{recognizer} heard no word last", "{recognizer} share of letters",
    "{recognizer} log other words", "some source's spelling",
    "so far, with a letter left over",
    "utterances beyond its letters", "log letters", "log seconds a letter",
    "{source} the new letter", "{source} share of the new letter", "{source} spelling of the whole",
    "some source's spelling of the whole", "{source} spelling of the misquote",
    "some source's spelling, among other words", "no source heard so many letters",
    f"{WORD_LIST}leads to no word, and is clear",
    "whole", "its last word is no letter", "so far", "misquote", "defence", "ends with done", "spelled name",
    "a misquote in several voices", "a misquote that is longer than a move",
    f"{WORD_LIST}spells a word", f"{WORD_LIST}spells half a word", f"{WORD_LIST}spells an everyday word",
    *_priors("letters misquoted", "log letters in a misquote", "a short misquote"),
    *_priors("a defence that fits", "log letters in a defence", "a lone letter for a defence"),
    *_priors("its word was named", "another word was named", "goes on", "goes on from a whole word"),
    *_priors("the fragment so far, and nothing followed", "a misquote, and nothing followed"),
    *_priors("a defence begun, and nothing followed", "a name begun"),
)  # fmt: skip
_SPELLING_BY_HEAD = (
    "head sureness of its letters", "lacks a clear letter", "a sure sentence of talk",
    *_ANY_LONE_WORD, *_LONE_WORD, *_UNADAPTED, BY_UNADAPTED,
)  # fmt: skip

# What each sort always has, and what it has only with the unprompted recognizer.
_BY_SORT: dict[Sort, tuple[tuple[str, ...], tuple[str, ...]]] = {
    Sort.LETTER: (
        (*_JOINED, *_INTERRUPTED, *_RECOGNITION, *_WORDING, *_IN_THE_SLOTS, *_OF_A_LETTER, *_LETTER),
        (*_UNPROMPTED, *_LETTER_BY_HEAD, BY_UNADAPTED),
    ),
    Sort.PHRASE: (
        (*_JOINED, *_INTERRUPTED, *_RECOGNITION, *_WORDING, *_OF_A_REQUEST, *_PHRASE),
        (*_UNPROMPTED, *_PHRASE_BY_HEAD, BY_UNADAPTED),
    ),
    Sort.GUESS: (
        (*_JOINED, *_RECOGNITION, *_IN_THE_SLOTS, *_OF_A_LETTER, *_OF_A_REQUEST, *_GUESS),
        (*_UNPROMPTED, *_LONE_WORD, BY_UNADAPTED),
    ),
    Sort.SPELLING: ((*_JOINED, *_OF_A_NEW_LETTER, *_SPELLING), _SPELLING_BY_HEAD),
    Sort.FALSE_START: ((*_RECOGNITION, *_priors("a false start, and nothing followed")), _UNPROMPTED),
    Sort.NOT_UNDERSTOOD: (
        (*_RECOGNITION, *_priors("a name was asked for"), "as few words as a name"),
        (*_UNPROMPTED, "the free words read as lost"),
    ),
}
