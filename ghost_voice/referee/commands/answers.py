"""Answers to a question. What each does depends on the question, and is in `transitions`."""

from ghost_voice.referee.commands.record import CommandRecord
from ghost_voice.referee.intents import Command

RECORDS = (
    CommandRecord(
        command=Command.YES,
        does="Answers a question",
        say=[
            "yes",
            (
                "(yes|yeah|yep|yup) [yes|it is|it was|i do|i did|we do|that's right|that's it|that's "
                "correct|we agree]"
            ),
            "[<that_is>] (correct|right)",
            "(we|i|we all) agree",
            "agreed",
            "sure",
            "okay",
            "ok",
            "exactly",
            "i (do|did)",
            "that's the one",
            "go ahead",
            "uh huh",
            "absolutely",
            "(yes|yeah|yep) (i am|i'm sure|go ahead|do it|of course|i guess so)",
            "yea",
            "aye",
            "of course",
            "sure thing",
            "definitely",
            "indeed",
            "do it",
            "go for it",
            "(i'm afraid|i guess|i suppose) so",
            "that's what i (said|meant)",
            # A guess never confirms a spelling, so the usual ways to do that must be here.
            "that's (my|the) word",
            "(you got it|sounds right|perfect|spot on)",
        ],
        reserved=["yes", "yeah", "yep", "correct", "agreed"],
        matches=["yes", "yeah", "that's right", "we agree", "yes please"],
        never=["yes but why", "that can't be right"],
    ),
    CommandRecord(
        command=Command.NO,
        does="Answers a question. Straight after a readback, it offers the next likeliest letter",
        say=[
            "no",
            (
                "(no|nope|nah) [no|no no|it isn't|it wasn't|it's not|i don't|i didn't|that's wrong|that's not"
                " (right|it)]"
            ),
            "[<that_is>] (wrong|not right|incorrect)",
            "that's not (it|what i said)",
            "no [<can_we>] (carry on|continue|keep (going|playing))",
            "cancel [that]",
            "never mind",
            "i (don't|didn't)",
            "you misheard [me]",
            "wrong letter",
        ],
        reserved=["no", "nope", "cancel"],
        matches=["no", "nope", "that's wrong", "that's not what I said", "no thanks"],
        never=["no way", "no idea"],
        usual_when=lambda expected: expected.just_heard,
    ),
    CommandRecord(
        command=Command.NEITHER,
        does="Answers a question between letters",
        say=["neither", "[no] neither [one|of them|of those]", "none of (them|those)"],
        reserved=["neither"],
        matches=["neither", "none of those"],
        never=["me neither"],
    ),
    CommandRecord(
        command=Command.FRONT,
        does="Superghost: puts the letter first",
        say=[
            "in front",
            "[[at|on|to|in] the] (front|start|beginning)",
            "before [it|that]",
            "in front of (it|that)",
            "up front",
            "first",
        ],
        reserved=["front", "before"],
        matches=["in front", "at the start", "before"],
        never=["in front of the house"],
    ),
    CommandRecord(
        command=Command.BACK,
        does="Superghost: puts the letter last",
        say=["at the end", "[[at|on|to] the] (end|back)", "after [it|that]", "last", "behind"],
        reserved=["end", "after"],
        matches=["at the end", "on the back", "after"],
        never=["at the end of the day"],
    ),
    CommandRecord(
        command=Command.DONE,
        does="Ends the spelling of a defence",
        say=["done", "[i'm|all] (done|finished)", "that's (it|all)"],
        reserved=["done", "finished"],
        matches=["done", "finished", "that's it"],
        never=["well done you"],
    ),
)
