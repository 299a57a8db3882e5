"""Commands about the sitting: stopping and starting, who is listening, and the referee's voice."""

from ghost_voice.referee import lookups, setting_up
from ghost_voice.referee.commands.record import ANYWHERE, Care, CommandRecord, Handler
from ghost_voice.referee.events import Remark, VoiceChanged
from ghost_voice.referee.expectation import Stage
from ghost_voice.referee.intents import Command, Rearranging, Source
from ghost_voice.referee.states import Confirming, DidYouMean, Paused, Stake
from ghost_voice.referee.turn import Transition, Turn, ask
from ghost_voice.rules import Audience, Change


def _quit(turn: Turn) -> Transition:
    if turn.setting_up:
        return turn.says(Remark.GOODBYE, request=Command.QUIT)
    if turn.source.fallible and not (turn.confirmed or turn.game.over):
        return ask(Confirming(Command.QUIT, Stake.QUIT))
    unfinished = () if turn.game.over else lookups.at_the_end(turn.game, turn.play.knowledge)
    return turn.says(*unfinished, Remark.GOODBYE, request=Command.QUIT)


def _change_voice(turn: Turn) -> Transition:
    assert isinstance(turn.intent, Command)
    return turn.says(VoiceChanged(turn.intent), turn.restated, request=turn.intent)


def _playing_for(audience: Audience) -> Handler:
    wanted = Rearranging(Change.AUDIENCE, value=audience)

    def handle(turn: Turn) -> Transition:
        if not turn.setting_up:
            return turn.proposes(turn.proposer.arrange(wanted))
        # Set-up reads an answer back, but nobody should have to notice that swearing was switched on.
        if audience is Audience.ADULTS and turn.source is Source.VOICE and not turn.confirmed:
            return ask(DidYouMean(Command.ADULTS, turn.state))
        return setting_up.answer(turn.meaning(wanted))

    return handle


RECORDS = (
    CommandRecord(
        command=Command.PAUSE,
        does="Stops listening for anything but resume",
        say=[
            "pause",
            "[<can_you>|<can_we>] pause [the game|it|for a (moment|minute|second|bit)]",
            "[<can_you>] stop listening",
            "[<can_we>] take a break",
        ],
        reserved=["pause"],
        matches=["pause", "stop listening", "let's take a break"],
        never=["pause the film"],
        handle=lambda turn: Transition(Paused(turn.without_question), (Remark.PAUSED,)),
        stages=ANYWHERE,
        care=Care.UNCONFIRMED,
        terse=True,
    ),
    CommandRecord(
        command=Command.RESUME,
        does="Ends a pause, or declines to stop",
        say=[
            "resume",
            "[<can_you>|<can_we>] (resume|unpause) [the game]",
            "start listening [again]",
            "(<can_we>) (continue|carry on|keep playing)",
            "carry on",
            "keep (going|playing)",
            "continue the game",
        ],
        reserved=["resume"],
        matches=["resume", "start listening", "let's carry on"],
        never=["send me your resume", "carry on without me"],
        handle=lambda turn: turn.says(Remark.POSITION),
        stages=frozenset({Stage.PAUSED}),
        usual_when=lambda expected: expected.stage in (Stage.PAUSED, Stage.OFFER),
    ),
    CommandRecord(
        command=Command.QUIT,
        does="Stops; the game stays saved",
        say=[
            "quit",
            "[<can_we>] (quit|exit) [the game]",
            "[<can_we>] stop playing",
            "[<can_we>] (stop|end) the game",
            "we're (done|finished) playing",
            "(we're|we are) (done|finished) for (tonight|today|the night)",
            "let's call it a (day|night)",
        ],
        reserved=["quit", "exit"],
        matches=["quit", "stop playing", "we're done for tonight", "exit", "let's end the game"],
        never=["quit it", "he quit his job", "stop playing with your food"],
        handle=_quit,
        stages=ANYWHERE,
        care=Care.CONFIRMED,
        usual_when=lambda expected: expected.stage is Stage.OVER,
        terse=True,
    ),
    CommandRecord(
        command=Command.CHILDREN,
        does="The common words, hints, a kinder loss and a gentle computer",
        say=[
            "children are playing",
            "[the] (children|kids) are playing",
            "(there are|we have|we've got) (children|kids) (playing|here)",
            "(we're|i'm) playing with (children|kids)",
            "(children's|kids|kid|child) mode",
        ],
        matches=["children are playing", "we have kids here", "kids mode"],
        never=["the children are playing outside"],
        handle=_playing_for(Audience.CHILDREN),
        stages=ANYWHERE,
        care=Care.CONFIRMED,
    ),
    CommandRecord(
        command=Command.ADULTS,
        does="Says and shows swear words, though never slurs",
        say=[
            "adults only",
            "(adults|grown ups) (only|are playing)",
            "(we're|we are) all (adults|grown ups) [here]",
            "adult mode",
            "allow (swearing|swear words|rude words)",
            "swearing is (allowed|fine|okay)",
        ],
        matches=["adults only", "we're all adults here", "swearing is allowed"],
        never=["two adults and a child"],
        handle=_playing_for(Audience.ADULTS),
        stages=ANYWHERE,
        care=Care.CONFIRMED,
    ),
    CommandRecord(
        command=Command.FAMILY,
        does="Goes back to the usual: no rude word is said or shown",
        say=["keep it clean", "no [more] (swearing|rude words|swear words)", "family mode"],
        matches=["keep it clean", "no swearing"],
        never=["keep the table clean"],
        handle=_playing_for(Audience.FAMILY),
        stages=ANYWHERE,
        care=Care.CONFIRMED,
    ),
    CommandRecord(
        command=Command.PHONES,
        does="Shows the game on phones on the same network",
        say=[
            "show it on our phones",
            "[<can_you>] (show|put) (it|this|the game) on (our phones|my phone|the phones|the tv)",
            "[<can_you>] show [us|me] the (code|q r code|qr code)",
            "<can_we> use our phones",
        ],
        matches=["show it on our phones", "put the game on the TV"],
        never=["put your phones away"],
        handle=lambda turn: turn.says(Remark.ON_PHONES, request=Command.PHONES),
        stages=ANYWHERE,
        care=Care.UNCONFIRMED,
    ),
    CommandRecord(
        command=Command.SLOWER,
        does="Speaks more slowly",
        say=[
            "slower",
            "[<can_you>] (speak|talk|go) [a bit|a little] (slower|more slowly)",
            "[<can_you>] slow down [a bit]",
            "(a bit|a little) slower",
        ],
        reserved=["slower"],
        matches=["slower", "slow down", "can you speak more slowly?"],
        never=["the bus is slower"],
        handle=_change_voice,
        stages=ANYWHERE,
        terse=True,
    ),
    CommandRecord(
        command=Command.FASTER,
        does="Speaks more quickly",
        say=[
            "faster",
            "[<can_you>] (speak|talk|go) [a bit|a little] (faster|quicker|more quickly)",
            "[<can_you>] speed up [a bit]",
            "(a bit|a little) faster",
        ],
        reserved=["faster"],
        matches=["faster", "speed up", "talk a bit faster"],
        never=["think faster"],
        handle=_change_voice,
        stages=ANYWHERE,
        terse=True,
    ),
    CommandRecord(
        command=Command.LOUDER,
        does="Speaks louder",
        say=[
            "louder",
            "[<can_you>] (speak|talk|be) [a bit|a little] louder",
            "[<can_you>] speak up [a bit]",
            "(a bit|a little) louder",
            "volume up",
            "turn the volume up",
        ],
        reserved=["louder"],
        matches=["louder", "speak up", "volume up"],
        never=["the dog is louder"],
        handle=_change_voice,
        stages=ANYWHERE,
        terse=True,
    ),
    CommandRecord(
        command=Command.QUIETER,
        does="Speaks more quietly",
        say=[
            "quieter",
            "softer",
            "[<can_you>] (speak|talk|be) [a bit|a little] (quieter|softer|more quietly)",
            "(a bit|a little) (quieter|softer)",
            "volume down",
            "turn the volume down",
            "not so loud",
        ],
        reserved=["quieter", "softer"],
        matches=["quieter", "volume down", "not so loud"],
        never=["it's quieter upstairs"],
        handle=_change_voice,
        stages=ANYWHERE,
        terse=True,
    ),
)
