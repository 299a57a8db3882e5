"""Commands that ask where the game stands, or about a round that is over."""

from dataclasses import replace

from ghost_voice.referee import lookups
from ghost_voice.referee.commands.record import ANYWHERE, CommandRecord
from ghost_voice.referee.events import Remark
from ghost_voice.referee.intents import Command, Defining
from ghost_voice.referee.proposals import LOST
from ghost_voice.referee.states import Question
from ghost_voice.referee.turn import Transition, Turn


def look_up(turn: Turn, asked: Defining) -> Transition:
    found, subject = lookups.about_a_word(asked, turn.play.subject, turn.game, turn.play.knowledge)
    return replace(turn.answers(found), subject=subject)


def _that_word(turn: Turn) -> Transition:
    assert isinstance(turn.intent, Command)
    return look_up(turn, Defining("", turn.intent))


def _repeat(turn: Turn) -> Transition:
    if isinstance(turn.state, Question) or not turn.game.just_lost:
        return turn.says(turn.restated)
    return turn.says(*LOST)


def _spell(turn: Turn) -> Transition:
    """With no word to be about, "spell it out" asks for the fragment."""
    return _repeat(turn) if turn.game.fragment and not turn.game.last_word else _that_word(turn)


RECORDS = (
    CommandRecord(
        command=Command.REPEAT,
        does="Says the fragment, question or verdict again",
        say=[
            "repeat",
            "[<can_you>] repeat [that|it|this|the (letters|fragment|word|question)] [again]",
            "[<can_you>] (say|read) (that|it|them|the letters) (again|back|one more time)",
            "say again",
            "come again",
            "(what are|what were|what's) the letters [again|so far]",
            "what (have we got|do we have) [so far]",
            "what's the (fragment|word so far)",
            "what did you say",
            "pardon [me]",
            "one more time",
            "i didn't (hear|catch) that",
            "where are we [up to]",
            "<can_we> hear (that|it|the letters) again",
            "what (are|were) we on",
            "where were we",
            "what was (that|the last letter)",
            "did (that|it) (go in|register)",
        ],
        reserved=["repeat"],
        matches=[
            "repeat",
            "can you repeat that?",
            "what are we on?",
            "say that again",
            "what are the letters?",
            "please repeat",
            "one more time",
        ],
        never=["don't repeat that", "you can say that again", "history will repeat"],
        handle=_repeat,
        stages=ANYWHERE,
        everyday=True,
    ),
    CommandRecord(
        command=Command.WHOSE_TURN,
        does="Says whose turn it is",
        say=[
            "whose turn",
            "(whose|who's) (turn|go) [is it]",
            "(who's|who is) (next|up)",
            "who goes (next|now)",
            "is it (my (turn|go)|me)",
        ],
        matches=["whose turn is it?", "who's next?", "is it my turn?"],
        never=["it's your turn to wash up"],
        handle=lambda turn: turn.says(Remark.POSITION),
    ),
    CommandRecord(
        command=Command.SCORE,
        does="Says everyone's letters",
        say=[
            "score",
            "scores",
            "(what's|what is|what are) the (score|scores)",
            "(who's|who is) (winning|losing|ahead)",
            "[<can_you>] (tell|give|read) (me|us) the (score|scores)",
            "how many letters (do i have|have i got)",
        ],
        reserved=["score"],
        matches=["score", "what's the score?", "who's winning?"],
        never=["what was the score in the match"],
        handle=lambda turn: turn.says(Remark.STANDINGS, Remark.POSITION),
        terse=True,
    ),
    CommandRecord(
        command=Command.WHY,
        does="Says why the last round was lost",
        say=[
            "why did i lose",
            "(why|how) did (i|we|he|she|they) lose [that round|the round]",
            "what [just] happened",
            "why (is|was) that a loss",
            "why did (i|we|he|she) get a letter",
            "what did i do wrong",
        ],
        matches=["why did I lose?", "what happened?", "what did I do wrong?"],
        never=["why did they lose the match"],
        handle=lambda turn: turn.answers(lookups.why(turn.game)),
        looks_back=True,
        after_a_loss=True,
    ),
    CommandRecord(
        command=Command.REVIEW,
        does="Looks back on the round that just ended",
        say=[
            "what could i have said",
            "what (could|should) (i|we|he|she) have (said|played|done)",
            "review",
            "[<can_you>|<can_we>] review (the|that|the last) round",
            "was (that|it) a bluff",
        ],
        reserved=["review"],
        matches=["what could I have said?", "review the round", "was that a bluff?"],
        never=["I read a review"],
        handle=lambda turn: turn.says(lookups.review(turn.game, turn.play.knowledge), Remark.POSITION),
        looks_back=True,
        after_a_loss=True,
    ),
    CommandRecord(
        command=Command.MEANING,
        does="Gives the meaning of the word that ended the round",
        say=[
            "what does that mean",
            "what does (that|it|that word|this|the word) [even] mean",
            "(what's|what is) (that|it|that word) (mean|supposed to mean)",
            "is (that|it) [even|really|actually] a [real|proper] word",
            "[<can_you>] define (that|it|that word|the word)",
            "(what's|what is) the (meaning|definition) [of (that|that word)]",
            "(meaning|definition|define)",
            "what's that word",
            "[<can_you>] tell (me|us) what (that|it) means",
        ],
        matches=["what does that mean?", "is that even a word?", "define that"],
        never=["what do you mean by that", "that's mean"],
        handle=_that_word,
        after_a_loss=True,
    ),
    CommandRecord(
        command=Command.ANOTHER_MEANING,
        does="Gives the word's next meaning",
        say=[
            "another meaning",
            "[[<can_you>] give (me|us)|is there|does it have] (another|a different) (meaning|definition)",
            "what else (does|can) (it|that) mean",
            "(any other|other|more) meanings",
            "(next|the other) meaning",
        ],
        matches=["another meaning", "what else does it mean?", "any other meanings?"],
        never=["another meeting", "what else is there"],
        handle=_that_word,
    ),
    CommandRecord(
        command=Command.SENTENCE,
        does="Gives an example of the word in use",
        say=[
            "use it in a sentence",
            "[<can_you>] (use|put|say) (it|that|that word|the word) in a sentence",
            "[<can_you>] give (me|us) (an example|a sentence|an example sentence)",
            "in a sentence",
        ],
        matches=["use it in a sentence", "can you put that in a sentence?", "give us an example"],
        never=["he got a long sentence"],
        handle=_that_word,
    ),
    CommandRecord(
        command=Command.SPELL,
        does="Spells the word that ended the round, or else the fragment",
        say=[
            "how do you spell that",
            "how (do|would) (you|i|we) spell (that|it|that word)",
            "how (is|was) (that|it) (spelled|spelt)",
            "how's (that|it) (spelled|spelt)",
            "[<can_you>] spell (that|it|that word) [out|for me|for us]",
        ],
        matches=["how do you spell that?", "how is it spelled?", "can you spell it?"],
        never=["I can't spell"],
        handle=_spell,
    ),
)
