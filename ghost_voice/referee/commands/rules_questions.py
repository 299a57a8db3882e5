"""Questions that are answered from the rules in force, and so may be asked at any time."""

from ghost_voice.referee.commands.record import ANYWHERE, CommandRecord
from ghost_voice.referee.events import Remark, RuleAsked
from ghost_voice.referee.intents import Command
from ghost_voice.referee.lineup import EVERYDAY_LIST, LARGER_LISTS
from ghost_voice.referee.roster import Presets
from ghost_voice.referee.states import Question
from ghost_voice.referee.turn import Transition, Turn


def _from_the_rules(turn: Turn) -> Transition:
    assert isinstance(turn.intent, Command)
    if isinstance(presets := turn.setting, Presets):
        return turn.answers(RuleAsked(turn.intent, presets.list_name, presets.own_words))
    name, record = turn.proposer.words.name, turn.proposer.record
    own_words = name not in (EVERYDAY_LIST, *LARGER_LISTS) or bool(turn.play.knowledge.class_words())
    return turn.answers(RuleAsked(turn.intent, name, own_words, record.hints_left(turn.game.speaker)))


def _help(turn: Turn) -> Transition:
    return (
        turn.says(Remark.HELP, turn.restated) if isinstance(turn.state, Question) else turn.says(Remark.HELP)
    )


RECORDS = (
    CommandRecord(
        command=Command.HELP,
        does="Says what can be said now",
        say=[
            "help",
            "help (me|us)",
            "(i|we) need [some] help",
            "<can_you> help [me|us]",
            "what (can|do) (i|we) say",
            "what do (i|we) do",
            "what are (the commands|my options)",
        ],
        reserved=["help"],
        matches=["help", "what can I say?", "I need help"],
        never=["can you help me with the dishes", "that doesn't help", "help yourself"],
        handle=_help,
        stages=ANYWHERE,
        everyday=True,
    ),
    CommandRecord(
        command=Command.HOW_TO_PLAY,
        does="Explains the game, with an example",
        say=[
            "how to play",
            "how do (you|we|i) play [this|this game|ghost]",
            "what are the rules",
            "how does (it|this|this game) work",
            "[<can_you>] (explain|tell us|tell me) (the rules|the game|how to play)",
        ],
        matches=["how to play", "what are the rules?", "can you explain the rules?"],
        never=["how do you play chess"],
        handle=lambda turn: turn.says(Remark.HOW_TO_PLAY, turn.restated),
        stages=ANYWHERE,
    ),
    CommandRecord(
        command=Command.PLURALS,
        does="Says whether plurals and other forms of a word count",
        say=[
            "do plurals count",
            "(do|does) (plurals|a plural|past tenses|verb forms) count",
            "are (plurals|past tenses) (allowed|okay)",
            "<can_we> (use|have) plurals",
            "what about plurals",
        ],
        matches=["do plurals count?", "are plurals allowed?"],
        never=["we did plurals at school"],
        handle=_from_the_rules,
        stages=ANYWHERE,
    ),
    CommandRecord(
        command=Command.NAMES,
        does="Says whether names and places count",
        say=[
            "are names allowed",
            "are (names|proper nouns|proper names|places|place names) (allowed|okay)",
            "do (names|proper nouns|proper names|places|place names) count",
            "<can_we> use (names|a name|proper nouns)",
        ],
        matches=["are names allowed?", "do proper nouns count?"],
        never=["what are their names"],
        handle=_from_the_rules,
        stages=ANYWHERE,
    ),
    CommandRecord(
        command=Command.WORD_LENGTH,
        does="Says how long a word must be to count",
        say=[
            "how long does a word have to be",
            "(how long|how many letters) (does|do) (a word|the word|words|it) (have|need) to (be|have)",
            "(what's|what is) the (minimum|shortest) (length|word length|word)",
            "do (short|three letter) words count",
        ],
        matches=["how long does a word have to be?", "do three-letter words count?"],
        never=["how long does it take"],
        handle=_from_the_rules,
        stages=ANYWHERE,
    ),
    CommandRecord(
        command=Command.ODD_WORDS,
        does="Says whether abbreviations, hyphens, slang and foreign words count",
        say=[
            "do abbreviations count",
            (
                "do (abbreviations|acronyms|hyphens|hyphenated words|contractions|slang words|foreign words) "
                "count"
            ),
            "are (abbreviations|acronyms|hyphens|apostrophes|contractions|foreign words) allowed",
            "does slang count",
            "(what|which) words (count|are allowed)",
        ],
        matches=["do abbreviations count?", "does slang count?", "which words count?"],
        never=["count your words"],
        handle=_from_the_rules,
        stages=ANYWHERE,
    ),
    CommandRecord(
        command=Command.RUDE_WORDS,
        does="Says whether rude words count",
        say=[
            "do rude words count",
            "do (rude|swear|bad|naughty) words count",
            "(are (rude|swear|bad|naughty) words|is swearing) allowed",
        ],
        matches=["do swear words count?", "is swearing allowed?"],
        never=["don't be rude"],
        handle=_from_the_rules,
        stages=ANYWHERE,
    ),
    CommandRecord(
        command=Command.WHICH_LIST,
        does="Says which word list is in use",
        say=[
            "which dictionary is it",
            (
                "(which|what) (dictionary|word list|list) (is it|is this|are we using|are you using|do you "
                "use)"
            ),
        ],
        matches=["which dictionary are we using?", "what word list is this?"],
        never=["where is the shopping list"],
        handle=_from_the_rules,
        stages=ANYWHERE,
    ),
    CommandRecord(
        command=Command.ROUNDS_LEFT,
        does="Says how much of the game is left",
        say=[
            "how many rounds are left",
            "how many [more] rounds [are left|left|to go|are there|do we have]",
            "(what|which) round (is it|is this|are we on)",
            "is this the last round",
            "when does the game end",
        ],
        matches=["how many rounds are left?", "which round is it?"],
        never=["how many biscuits are left"],
        handle=_from_the_rules,
        stages=ANYWHERE,
    ),
    CommandRecord(
        command=Command.WINNING,
        does="Says how the game is won",
        say=[
            "how do you win",
            "how do (you|i|we) win [the game]",
            "when (am i|are you|is someone) out",
            "how many (lives|losses) do (i|we|you) (have|get)",
        ],
        matches=["how do you win?", "when am I out?"],
        never=["you always win"],
        handle=_from_the_rules,
        stages=ANYWHERE,
    ),
    CommandRecord(
        command=Command.SUPERGHOST,
        does="Says how Superghost differs",
        say=[
            "what's super ghost",
            "(what's|what is|explain|how do you play) (super ghost|superghost)",
            "how does (super ghost|superghost) work",
            "what's the difference",
            "can i add (a letter|letters) (at the front|in front|at the start)",
        ],
        matches=["what's Superghost?", "how does super ghost work?"],
        never=["that's a super ghost story"],
        handle=_from_the_rules,
        stages=ANYWHERE,
    ),
    CommandRecord(
        command=Command.BLUFFING,
        does="Says whether a player may bluff",
        say=[
            "can i bluff",
            "(can|may) (i|we|you) bluff",
            "is bluffing allowed",
            "(am i|are we|are you) allowed to bluff",
            "do i (have to have|need) a word [in mind]",
        ],
        matches=["can I bluff?", "is bluffing allowed?"],
        never=["he always bluffs"],
        handle=_from_the_rules,
        stages=ANYWHERE,
    ),
    CommandRecord(
        command=Command.CHALLENGING,
        does="Says who may challenge, and what follows",
        say=[
            "how does a challenge work",
            "how (do challenges|does challenging) work",
            "(who can|when can i|how do i|can anyone) challenge",
            "what happens if i challenge",
        ],
        matches=["how does a challenge work?", "who can challenge?"],
        never=["what a challenge"],
        handle=_from_the_rules,
        stages=ANYWHERE,
    ),
    CommandRecord(
        command=Command.HINTS_LEFT,
        does="Says how many hints the player has",
        say=[
            "how many hints are left",
            "how many hints (are left|do i have|have i got|do i have left)",
            "do i have any hints [left]",
            "are hints allowed",
        ],
        matches=["how many hints do I have?", "are hints allowed?"],
        never=["he dropped a few hints"],
        handle=_from_the_rules,
        stages=ANYWHERE,
    ),
    CommandRecord(
        command=Command.TIME_LIMIT,
        does="Says that there is no clock",
        say=[
            "is there a time limit",
            "is there a (time limit|timer|clock)",
            "how (long|much time) do (i|we) (have|get)",
        ],
        matches=["is there a time limit?", "how long do I have?"],
        never=["what time is it"],
        handle=_from_the_rules,
        stages=ANYWHERE,
    ),
)
