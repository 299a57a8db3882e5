"""Features from what Whisper wrote without the adapter, which is readier to find a letter in talk."""

import math
from difflib import SequenceMatcher

from ghost_voice.hearing.interpret.candidates import Candidate, Features, Span, unadapted_words
from ghost_voice.hearing.interpret.features import BY_UNADAPTED
from ghost_voice.hearing.interpret.interpreter import Interpreter
from ghost_voice.referee.intents import Unclear

_MOST_UTTERANCES = 2  # more are a spelling, which no words tell


class Unadapted:
    def __init__(self, interpreter: Interpreter, span: Span) -> None:
        free = [each.unprompted for each in span if each.unprompted]
        self.applies = any(each.unadapted for each in free)
        self._meant, self._whatever_was_meant = {}, {}
        if not self.applies or len(span) > _MOST_UTTERANCES:
            return
        words, adapted = unadapted_words(span), [word for each in free for word in each.best]
        self._meant = interpreter.meant_by(words)
        talk = 0.0 if interpreter.read(words) else self._meant.get(None, 0.0)
        sure = math.exp(2 * min((each.unadapted or each).confidence for each in free))
        differ = 1 - SequenceMatcher(None, " ".join(words), " ".join(adapted), False).ratio()
        self._whatever_was_meant = {
            "unadapted words read as talk": talk,
            "unadapted words surely written, that read as talk": talk * sure,
            "unadapted words differ": differ,
            "unadapted words differ, and were surely written": differ * sure,
        }

    def features(self, candidate: Candidate) -> Features:
        own = candidate.intent and candidate.intent != Unclear() and self._meant.get(candidate.intent)
        return self._whatever_was_meant | ({BY_UNADAPTED: own} if own else {})
