"""Commands that make a move, or take one back."""

from ghost_voice.referee import lookups, setting_up
from ghost_voice.referee.commands.record import ANYWHERE, Care, CommandRecord
from ghost_voice.referee.events import Remark
from ghost_voice.referee.expectation import Stage
from ghost_voice.referee.intents import Command
from ghost_voice.referee.turn import Transition, Turn, resting
from ghost_voice.rules import HintGiven


def _call_word(turn: Turn) -> Transition:
    game = turn.game
    if len(game.fragment) >= game.min_length and not game.allows(game.fragment, turn.proposer.words):
        return turn.says(Remark.NOT_IN_THE_LIST, Remark.POSITION)
    return turn.proposes(turn.proposer.call_word())


def _hint(turn: Turn) -> Transition:
    game = turn.game
    if game.over or not game.hints(game.speaker):
        return turn.says(Remark.NO_HINTS)
    hinted = lookups.hint(turn.proposer.record, turn.play.knowledge)
    return Transition(resting(game), (hinted,), HintGiven(game.speaker))


RECORDS = (
    CommandRecord(
        command=Command.CHALLENGE,
        does="Challenges the last letter, on your turn",
        say=[
            "challenge",
            (
                "[i|we|<i_will>|<can_we>|i'm|time to] challenge [you|that|this|it|him|her|that one|that "
                "letter]"
            ),
            "(i'm|i am) challenging [you|that|it]",
            "i challenge you on that",
            "i (call|make) a challenge",
            "(i|<i_will>) call (your|that) bluff",
            "(i'm calling|calling) your bluff",
            "you're bluffing",
            "prove it",
            "(what's|what is) your word",
            "(name|show me|tell us|tell me) your word",
            "i don't (believe you|buy it)",
            "i (think|bet) you're bluffing",
        ],
        reserved=["challenge"],
        matches=[
            "challenge",
            "I challenge",
            "prove it",
            "what's your word?",
            "I'm going to challenge that",
            "I call your bluff",
            "oh, challenge!",
            "I challenge you, Ben",
        ],
        never=[
            "this is a real challenge",
            "don't challenge",
            "are you going to challenge",
            "should I challenge",
        ],
        handle=lambda turn: turn.by_a_person().proposes(turn.proposer.challenge()),
        care=Care.UNCONFIRMED,
        everyday=True,
    ),
    CommandRecord(
        command=Command.CONCEDE,
        does="Gives up a challenge",
        say=[
            "concede",
            "(i|we|<i_will>) concede [it|that|the round]",
            "[i admit] i was [just|only] bluffing",
            "you (got|caught) me",
            "it was a bluff",
            "i (don't have|haven't got|can't think of) (a word|one|anything)",
            "i (have|had) (no word|nothing)",
            "i've got nothing",
            "[i admit] i was [just|only|totally] (making it up|lying|guessing|faking it)",
            "i was totally bluffing",
            "i (bluffed|lied)",
            "just bluffing",
            "it was (just|only) a bluff",
            "it was a total bluff",
            "i [just|totally] made (it|that|that one) up",
            "(you've|you have) (got|caught) me [there]",
            "you (got|caught) me (there|out)",
            "you called my bluff",
            "(busted|guilty as charged|fair cop|it's a fair cop)",
            "i admit (it|defeat)",
            "you win [this one|that one|this round]",
            "i (didn't have|do not have|never had|don't actually have) (a word|one|anything)",
            "i (don't have|haven't got|didn't have) (a word|one|anything) in mind",
            "i (can't|couldn't) come up with (a word|one|anything)",
            "i couldn't think of (a word|one|anything)",
            "i (can't|couldn't) (think of|come up with) any [word]",
            "i (don't|didn't) (really|actually) (have|know) (a word|one)",
            "(haven't got|don't have|can't think of) (a word|one)",
            "(i've|i have) no word [at all]",
            "(i got|i have got) nothing",
            "i've got no word",
            "(there isn't|there wasn't) (one|a word)",
            "(there's|there is|there was) no word",
        ],
        reserved=["concede"],
        matches=[
            "concede",
            "I was bluffing",
            "I made it up",
            "you got me",
            "I don't have a word",
            "okay, I concede",
        ],
        never=["never concede", "do you concede", "I wasn't bluffing"],
        handle=lambda turn: turn.by_a_person().proposes(turn.proposer.concede()),
        care=Care.CONFIRMED,
        everyday=True,
        may_lose=True,
    ),
    CommandRecord(
        command=Command.SURRENDER,
        does="Gives up your turn and takes the loss",
        say=[
            "surrender",
            "(i|we|<i_will>) (surrender|give up|give in|forfeit) [this round|the round]",
            "i'll take the loss",
            "(i|we|<i_will>) (resign|fold) [this round|the round]",
            "(i|<i_will>) give up on (this one|this round)",
            "i'm giving up",
            "(i|i will|i'll just|let me) take the loss",
            "i'll take (the hit|a loss)",
            "[just] give me the loss",
            "(i throw|i'm throwing) in the towel",
        ],
        reserved=["surrender"],
        matches=["surrender", "I give up", "I'll take the loss"],
        never=["don't give up", "never surrender", "I give up on this printer"],
        handle=lambda turn: turn.by_a_person().proposes(turn.proposer.surrender()),
        care=Care.CONFIRMED,
        may_lose=True,
    ),
    CommandRecord(
        command=Command.WORD,
        does="Points out a completed word; a wrong call costs nothing",
        say=[
            "word",
            "<that_is> [already] a word",
            "[<can_you>] check (the|that) word",
            "(you|that) (made|makes|spells|spelled) a word",
            "<that_is> a (complete|whole|finished) word",
            "you just (made|spelled|spelt) a word",
            "you [just] (finished|completed) (a|the) word",
        ],
        reserved=["word"],
        matches=["word", "that's a word", "check the word", "you made a word"],
        never=["what a word", "think of a word"],
        handle=_call_word,
        care=Care.UNCONFIRMED,
        usual_when=lambda expected: expected.table_calls and expected.stage is Stage.MOVE,
        may_lose=True,
    ),
    CommandRecord(
        command=Command.UNDO,
        does="Takes back the last move",
        say=[
            "undo",
            "[<can_you>|<can_we>] undo [that|it|this|(that|the last|my last|my) (move|letter|one)]",
            "[<can_you>|<can_we>|i|i'll] take (that|it) back",
            "[<can_you>|<can_we>] go back [one|one move|a move|a step|a letter]",
            (
                "[<can_you>|<can_we>] (take back|remove|delete|erase) (that|(that|the last|my last) "
                "(move|letter))"
            ),
            "scratch that",
        ],
        reserved=["undo"],
        matches=["undo", "take that back", "go back", "please undo that", "can we undo the last move?"],
        never=["go back to bed", "undo your laces", "don't undo it"],
        handle=lambda turn: (
            setting_up.answer(turn) if turn.setting_up else turn.proposes(turn.proposer.undo())
        ),
        stages=ANYWHERE,
        care=Care.UNCONFIRMED,
        everyday=True,
    ),
    CommandRecord(
        command=Command.REDO,
        does="Restores what undo took back",
        say=["redo", "[<can_you>|<can_we>] redo [that|it|the move]"],
        reserved=["redo"],
        matches=["redo", "can you redo that?"],
        never=["we should redo the kitchen"],
        handle=lambda turn: turn.proposes(turn.proposer.redo()),
        care=Care.UNCONFIRMED,
    ),
    CommandRecord(
        command=Command.DISCARD,
        does="Throws out a disputed round, with no loss",
        say=[
            "discard",
            "[<can_you>|<can_we>] (discard|restart|scrap|cancel|replay|throw out) (the|this|that) round",
            "[<can_we>] start (the|this) round (again|over)",
        ],
        reserved=["discard"],
        matches=["discard", "restart the round", "let's scrap this round"],
        never=["discard a card"],
        handle=lambda turn: turn.proposes(turn.proposer.discard()),
        care=Care.CONFIRMED,
        terse=True,
    ),
    CommandRecord(
        command=Command.HINT,
        does="Gives a hint to a player who was allowed some",
        say=[
            "hint",
            "[<can_you>] give (me|us) a (hint|clue)",
            "(i need|can i (have|get)|any|a) [a] (hint|hints|clue)",
            "what should i (say|play)",
            "i'm stuck",
        ],
        matches=["hint", "can I have a hint?", "I'm stuck"],
        never=["take a hint", "I haven't a clue"],
        handle=_hint,
        care=Care.UNCONFIRMED,
        terse=True,
    ),
    CommandRecord(
        command=Command.PLAY_AGAIN,
        does="Starts a new game, one seat on",
        say=[
            "play again",
            "<can_we> (play|go) again",
            "[[<can_we>] (start|play|have)] [a] new game",
            "[[<can_we>] (start|play|have)] (another|one more) game",
            "rematch",
        ],
        matches=["play again", "new game", "let's play another game"],
        never=["I'll never play again", "I bought a new game"],
        handle=lambda turn: turn.proposes(turn.proposer.play_again()),
        care=Care.CONFIRMED,
        usual_when=lambda expected: expected.stage in (Stage.OVER, Stage.OFFER),
    ),
    CommandRecord(
        command=Command.PASS,
        does="Says what can be done, as a turn cannot be passed",
        say=[
            "pass",
            "skip",
            "(i|<i_will>|can i) (pass|skip) [my (turn|go)|this one]",
            "skip (me|my turn|my go)",
        ],
        matches=["pass", "skip", "can I skip my turn?"],
        never=["pass the salt", "skip the adverts"],
        handle=lambda turn: turn.says(Remark.NO_PASSING),
        terse=True,
    ),
)
