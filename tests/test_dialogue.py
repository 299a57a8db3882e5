"""No dead ends: from every state that random talk and silence can reach, there is a way on and a way out."""

import copy
import random
from collections import defaultdict
from typing import get_args

import pytest
from support import Table

from ghost_voice.referee import states
from ghost_voice.referee.catalogue import sentences
from ghost_voice.referee.commands import looking_up, rules_questions
from ghost_voice.referee.events import Remark
from ghost_voice.referee.expectation import Heard
from ghost_voice.referee.intents import (
    Choice,
    Command,
    Defining,
    Doubt,
    Letter,
    Naming,
    Rearranging,
    Ruling,
    Silence,
    Source,
    Spelling,
    Starting,
    Teaming,
    TooLate,
    Unclear,
)
from ghost_voice.referee.lineup import Lineup
from ghost_voice.referee.roster import COMPUTER, EVERYONE, FIXED, NUMBERS, SAME, Presets
from ghost_voice.referee.setup import Setup
from ghost_voice.rules import Change, End, Finish, HouseRules, Refusal, Variant, WordList

WORDS = WordList("tiny", ["ABBA", "ABAB", "BABAB", "AABBAA", "BBBB"])
LETTERS = [Letter(each, end) for each in "AB" for end in (End.BACK, None)]
CHOICES = ["2", "3", "9", "Ann", "Ben", "Cy, Di", "easy", "ghost", "rhubarb", SAME, COMPUTER, NUMBERS, FIXED]
INTENTS = [
    *LETTERS * 3,
    *(Letter(each, None, mend=True) for each in "AB"),
    *(
        Doubt(each)
        for each in (LETTERS[:1], LETTERS[::2], LETTERS[1::2], [Letter("B", mend=True)])
        for each in [tuple(each)]
    ),
    *(
        Doubt((each,))
        for each in (
            Command.CHALLENGE,
            Command.UNDO,
            Command.CONCEDE,
            Command.YES,
            Choice("2"),
            Spelling("ABBA"),
        )
    ),
    Teaming(("Ann", "Eve")),
    TooLate(),
    Starting("Ben"),
    Choice(EVERYONE),
    Choice("2", mend=True),
    Ruling("ABBA", Command.NEVER_ALLOW),
    *(Spelling(each) for each in ("ABBA", "ABA", "BB")),
    *(Spelling("A", goes_on=True), Naming("ABBA"), Unclear(), Silence.LAPSE, Silence.UNKNOWN),
    *Command,
    *[Command.YES, Command.RESUME, Command.CHALLENGE] * 3,
    *map(Choice, CHOICES),
    *(Rearranging(Change.JOIN, name) for name in ("", "Dee", "Ann")),
    *(Rearranging(change, "Ben") for change in (Change.LEAVE, Change.SKIP, Change.RETURN)),
    *(
        Rearranging(Change.VARIANT, value="superghost"),
        Rearranging(Change.HINTS, "Ann", value="2"),
        Defining("ABBA"),
    ),
]
KINDS = {
    *get_args(states.Resting), *get_args(states.Lapsing), *states.SetupQuestion.__subclasses__(),
    states.CheckingDefence, states.Paused,
}  # fmt: skip


def give(talk, intent, source=Source.VOICE):
    return talk.hear(Heard(intent, source, talk.expectation))


@pytest.fixture(scope="module")
def reached():
    """Some conversations in each kind of state."""
    chance, found = random.Random(0), defaultdict(list)
    for _ in range(150):
        house = {"variant": chance.choice(list(Variant)), "finish": chance.choice(list(Finish))}
        presets = Presets(
            chance.choice([None, Lineup(HouseRules(("Ed", "Flo")))]), chance.choice([(), ("Gus", "Hal")])
        )
        for talk in (Table("Ann Ben", WORDS, **house).referee, Setup(presets)):
            for _ in range(80):
                if not isinstance(talk.state, states.SetUp):
                    found[type(talk.state)].append(copy.copy(talk))
                    give(
                        talk,
                        chance.choice(INTENTS),
                        chance.choices([Source.VOICE, Source.KEYBOARD, Source.TAP], [8, 1, 1])[0],
                    )
    return {kind: chance.sample(talks, min(len(talks), 40)) for kind, talks in found.items()}


def talks(reached, *kinds):
    return [copy.copy(talk) for kind in reached if issubclass(kind, kinds) for talk in reached[kind]]


def awake(reached):
    return talks(reached, *KINDS - {states.Paused})


def test_every_state_is_reached(reached):
    assert set(reached) == KINDS


@pytest.mark.parametrize("source", [Source.VOICE, Source.KEYBOARD])
@pytest.mark.parametrize("command", [Command.REPEAT, Command.HELP])
def test_repeat_and_help_always_answer_and_change_nothing(reached, command, source):
    for talk in awake(reached):
        state, question = talk.state, talk.view.question
        reply = give(talk, command, source)
        assert reply.announcement.say and not reply.change and talk.state == state
        assert reply.announcement.say.endswith(question)


def test_undo_always_goes_back_or_says_that_it_cannot(reached):
    for talk in awake(reached):
        state, past = talk.state, getattr(getattr(talk, "record", None), "past", ())
        said = give(talk, Command.UNDO).announcement.say
        if past:
            if talk.game is not past[-1]:
                give(talk, Command.YES)
            assert talk.game is past[-1], state
        elif before := getattr(getattr(state, "then", state), "before", None):
            assert (type(talk.state), talk.state.answers) == (type(before), before.answers)
        else:
            assert said.startswith("There is nothing to undo.")


@pytest.mark.parametrize("answer", [Command.YES, Command.QUIT])
def test_quit_always_works(reached, answer):
    for talk in awake(reached):
        assert Command.QUIT in (give(talk, Command.QUIT).request or give(talk, answer).request,)
    for talk in talks(reached, *KINDS):
        assert give(talk, Command.QUIT, Source.KEYBOARD).request is Command.QUIT


def test_no_question_loops(reached):
    """Whatever is said over and over, it is not met with the same question every time."""
    # These do their job each time, and then remind the table of the question.
    questions = (each.command for each in (*looking_up.RECORDS, *rules_questions.RECORDS))
    rules = (
        Choice(FIXED),
        Choice("2", mend=True),
        Starting("Ben"),
        Command.CHILDREN,
        Command.ADULTS,
        Command.FAMILY,
        Rearranging(Change.VARIANT, value="superghost"),
    )
    asks_for_it = (*questions, Command.LIST_RULINGS, Defining("ABBA"), Teaming(("Ann", "Eve")), *rules)
    for talk in talks(reached, states.Question)[::3]:
        for intent in set(INTENTS).difference(asks_for_it):
            again = copy.copy(talk)
            said = [
                reply.announcement.say if (reply := give(again, intent)).announcement else ""
                for _ in range(4)
            ]
            # A command that does its job, such as "louder", may remind them of the question each time.
            stuck = len(set(said)) == 1 and again.view.question and said[0].endswith(again.view.question)
            going_back = "nothing to undo" in said[0] or said[0].startswith("Undone.")
            assert not stuck or reply.request or going_back, (talk.state, intent)


def test_silence_drops_a_question_or_has_it_asked_once_more_and_never_costs_anything(reached):
    for talk in talks(reached, *KINDS):
        state, replies = talk.state, []
        if isinstance(state, states.DidYouMean) and not isinstance(state.then, states.Lapsing):
            assert not give(talk, Silence.LAPSE).announcement and talk.state == state.then
            continue
        while talk.expectation.lapses:
            replies.append(give(talk, Silence.LAPSE))
            assert len(replies) == 1, state
        assert not any(each.change or each.request for each in replies)
        if isinstance(state, states.Lapsing):
            assert isinstance(talk.state, states.Resting) and not replies[0].announcement
        elif isinstance(state, states.Question):
            assert type(talk.state) is type(state)
            assert state.reminded or replies[0].announcement.say == talk.view.question


def test_while_paused_only_resume_is_heard(reached):
    for talk in talks(reached, states.Paused):
        state = talk.state
        assert not any(give(talk, each).announcement for each in INTENTS if each is not Command.RESUME)
        assert give(talk, Command.RESUME).announcement and talk.state == state.then


def test_the_catalogue_words_every_refusal_stake_and_set_up_question():
    assert set(sentences.REFUSALS) == set(Refusal) and set(sentences.STAKES) == set(states.Stake) - {
        states.Stake.ARRANGE
    }
    assert set(sentences.SETUP) == set(states.SetupQuestion.__subclasses__())
    table = Table()
    table.type("c;a;r;d;c")
    assert all(table.referee._catalogue.line([remark]) for remark in Remark)
