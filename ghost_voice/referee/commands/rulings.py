"""Commands by which the table overrules the word list."""

from ghost_voice.referee.commands.record import Care, CommandRecord
from ghost_voice.referee.events import Remark
from ghost_voice.referee.intents import Command, Ruling
from ghost_voice.referee.states import DidYouMean
from ghost_voice.referee.turn import Transition, Turn, ask


def rule_on(turn: Turn, ruling: Ruling) -> Transition:
    if ruling.wanted is Command.FORGET_RULING:
        return turn.proposes(turn.proposer.forget(ruling.word))
    return turn.proposes(turn.proposer.remember(ruling.word, ruling.wanted is Command.ALWAYS_ALLOW))


def _that_word(turn: Turn) -> Transition:
    assert isinstance(turn.intent, Command)
    return rule_on(turn, Ruling("", turn.intent))


def _not_a_word(turn: Turn) -> Transition:
    """Of a fragment, with no verdict to overturn, it is how people often challenge."""
    game = turn.game
    open_to_doubt = len(game.fragment) > 1 and not (game.challenged or game.computers_turn)
    if open_to_doubt and not turn.proposer.can_overrule(allowed=False):
        return ask(DidYouMean(Command.CHALLENGE, turn.without_question))
    return turn.proposes(turn.proposer.overrule(allowed=False))


RECORDS = (
    CommandRecord(
        command=Command.IS_A_WORD,
        does="Overrules the list: the fragment or the last defence counts",
        say=[
            "that is a real word",
            "<that_is> a (real|proper) word",
            "[<can_we>|we|we'll] (allow|accept) (that word|that|it)",
            "(that word|that|it) (counts|should count)",
            "[let's] count (it|that word)",
            "<that_is> (a (valid|legit)|definitely a|totally a) word",
            "that is (so|too) a word",
            "let (it|that) (count|stand)",
            "(that word|that|it) (does count|should be allowed)",
            "<that_is> in the dictionary",
        ],
        matches=["that's a real word", "allow that word", "that counts", "we'll allow it"],
        never=["I won't allow it", "I doubt that's a real word"],
        handle=lambda turn: turn.proposes(turn.proposer.overrule(allowed=True)),
        care=Care.CONFIRMED,
        may_lose=True,
    ),
    CommandRecord(
        command=Command.NOT_A_WORD,
        does="Overrules the list: the last word or defence does not count",
        say=[
            "that's not a word",
            "[<that_is>] not [even] a [real|proper] word",
            "(that|it) isn't [even] a [real|proper] word",
            "<that_is> never a [real|proper] word",
            "(reject|disallow) (that word|that|it)",
            "(that word|that|it) (doesn't|does not|shouldn't) count",
            "[<that_is>] not a valid word",
            "(don't|do not) (count|allow|accept) (that word|that one)",
            "we (don't|won't) (count|allow|accept) (that word|that)",
            "(that word|that one) should not count",
        ],
        matches=["that's not a word", "that's never a word", "that doesn't count", "reject that word"],
        never=["not a word to your mother"],
        handle=_not_a_word,
        care=Care.CONFIRMED,
        may_lose=True,
    ),
    CommandRecord(
        command=Command.ALWAYS_ALLOW,
        does="Allows the word, tonight and on later nights",
        say=[
            "always allow that word",
            "[<can_we>|<can_you>|we] always (allow|accept|count) (that word|that|it)",
            "(allow|accept) (that word|that|it) (always|for good|from now on)",
            "(that word|that|it) always counts",
        ],
        matches=["always allow that word", "allow it from now on", "that always counts"],
        never=["you always say that"],
        handle=_that_word,
        care=Care.CONFIRMED,
        may_lose=True,
    ),
    CommandRecord(
        command=Command.NEVER_ALLOW,
        does="Bars the word, tonight and on later nights",
        say=[
            "never allow that word",
            "[<can_we>|<can_you>|we] never (allow|accept|count) (that word|that|it) [again]",
            "ban (that word|that|it)",
            "(that word|that|it) never counts",
        ],
        matches=["never allow that word", "ban that word"],
        never=["never say that again"],
        handle=_that_word,
        care=Care.CONFIRMED,
        may_lose=True,
    ),
    CommandRecord(
        command=Command.LIST_RULINGS,
        does="Lists the table's rulings; during a round, only the words that are barred",
        say=[
            "list our rulings",
            (
                "[<can_you>] (list|read|tell us|tell me|show) [our|the|my] (rulings|house words|remembered "
                "words)"
            ),
            "what are (our|the) (rulings|house words)",
            "(what|which) words (have we|did we|do we always|do we never) (allow|allowed|ban|banned)",
            "rulings",
        ],
        matches=["list our rulings", "which words have we allowed?"],
        never=["list the ingredients"],
        handle=lambda turn: turn.answers(Remark.LIST_RULINGS),
    ),
    CommandRecord(
        command=Command.FORGET_RULING,
        does="Forgets the ruling on the last word, or the latest ruling",
        say=["forget that ruling", "[<can_you>] forget (that|the last|the) ruling", "forget that word"],
        matches=["forget that ruling", "forget that word"],
        never=["don't forget the milk", "forget it"],
        handle=_that_word,
        care=Care.CONFIRMED,
    ),
    CommandRecord(
        command=Command.FORGET_RULINGS,
        does="Forgets every ruling",
        say=["forget all our rulings", "[<can_you>] (forget|clear) [all] [our|the|my] (rulings|house words)"],
        matches=["forget all our rulings", "clear the rulings"],
        never=["forget all about it"],
        handle=lambda turn: turn.proposes(turn.proposer.forget_all()),
        care=Care.CONFIRMED,
    ),
)
