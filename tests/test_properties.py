"""What must hold over any game, whatever is said."""

import random

from hypothesis import given
from hypothesis import strategies as st
from support import Table

from ghost_voice.referee.intents import (
    Command,
    Doubt,
    Letter,
    Rearranging,
    Silence,
    Source,
    Spelling,
    Teaming,
)
from ghost_voice.rules import Change, End, Finish, Name, Step, Variant, WordList
from ghost_voice.storage import saved_game

WORDS = WordList("tiny", ["ABBA", "ABAB", "BABAB", "AABBAA", "BBBB"])
letters = st.builds(Letter, st.sampled_from("AB"), st.sampled_from([End.BACK, End.BACK, End.FRONT, None]))
moves = st.one_of(
    letters,
    st.builds(Spelling, st.sampled_from(WORDS.words) | st.text("AB", min_size=2, max_size=6)),
    st.sampled_from([Command.CHALLENGE, Command.CONCEDE, Command.SURRENDER, Command.WORD]),
)
names = st.sampled_from("ABCDIJ")
changes = st.one_of(
    st.builds(Rearranging, st.sampled_from([Change.JOIN, Change.LEAVE, Change.SKIP, Change.RETURN]), names),
    st.builds(Rearranging, st.sampled_from([Change.JOIN, Change.SWAP]), names, names),
    st.builds(Rearranging, st.just(Change.RENAME), names, value=names),
    st.builds(
        Rearranging, st.sampled_from([Change.HANDICAP, Change.HINTS]), names, value=st.sampled_from("035")
    ),
    st.builds(Teaming, st.tuples(names, names)),
    st.builds(Rearranging, st.just(Change.SPLIT), names),
    st.builds(Rearranging, st.just(Change.LIMIT), value=st.sampled_from("137")),
    st.builds(Rearranging, st.just(Change.VARIANT), value=st.sampled_from(Variant)),
    st.builds(Rearranging, st.just(Change.FINISH), value=st.sampled_from(Finish)),
)
anything = st.one_of(
    moves,
    changes,
    letters,
    st.builds(Letter, st.sampled_from("AB"), st.none(), st.just(True)),
    st.builds(Doubt, st.tuples(letters, letters) | st.tuples(st.sampled_from(Command))),
    st.sampled_from([*Command, Command.YES, *Silence]),
)
tables = st.builds(
    Table,
    st.integers(2, 8).map(lambda count: " ".join("ABCDEFGH"[:count])),
    st.just(WORDS),
    variant=st.sampled_from(Variant),
    finish=st.sampled_from(Finish),
    table_calls=st.booleans(),
)
talk = st.lists(
    st.tuples(anything, st.sampled_from([Source.VOICE, Source.KEYBOARD])), min_size=30, max_size=120
)


@given(tables, st.lists(moves, min_size=30, max_size=150))
def test_each_round_ends_in_one_loss_for_an_active_player(table, intents):
    for intent in intents:
        before = table.game
        table.give(intent, Source.KEYBOARD)
        game = table.game
        gained = [new - old for new, old in zip(game.losses, before.losses, strict=True)]
        if any(gained):
            assert sorted(gained) == [0] * (len(gained) - 1) + [1]
            assert gained.index(1) in before.active
            assert (game.fragment, game.challenged) == ("", False)
        else:
            assert len(game.fragment) - len(before.fragment) in (0, 1)
        assert game.over or game.speaker in game.active


@given(tables, talk)
def test_undo_and_redo_restore_exactly(table, said):
    for intent, source in said:
        before = table.game
        table.give(intent, source)
        if isinstance(table.replies[-1].change, Step):
            after = table.game
            table.give(Command.UNDO, Source.KEYBOARD)
            assert table.game is before
            table.give(Command.REDO, Source.KEYBOARD)
            assert table.game is after


@given(tables, talk)
def test_the_changes_alone_rebuild_the_game_and_each_is_announced(table, said):
    record = table.referee.record
    for intent, source in said:
        if intent in (
            Command.ALWAYS_ALLOW,
            Command.NEVER_ALLOW,
            Doubt((Command.ALWAYS_ALLOW,)),
            Doubt((Command.NEVER_ALLOW,)),
        ):
            continue  # what lasts beyond the game is kept in a file of its own
        table.give(intent, source)
        if (reply := table.replies[-1]).change:
            record = record.after(saved_game._change(saved_game.change_line(reply.change)))
            assert (reply.announcement.view.fragment, reply.announcement.view.turn) == (
                record.game.fragment,
                record.game.player,
            )
    assert record == table.referee.record


@given(tables, st.integers(0, 1000))
def test_every_game_ends_within_its_rounds(table, seed):
    chance, count = random.Random(seed), len(table.game.house.players)
    for _ in range(5000):
        if table.game.over:
            break
        table.type(
            chance.choice(["a at the end", "b", "a", "challenge", "concede", "a b b a", "word", "surrender"])
        )
    assert table.game.winners
    if table.game.house.finish is Finish.FIXED:
        assert len(table.game.outcomes) == 2 * count
    else:
        assert sorted(table.game.losses)[1:] == [5] * (count - 1)


@given(tables, st.lists(moves | changes | changes | st.just(Command.PLAY_AGAIN), min_size=60, max_size=200))
def test_however_seats_change_someone_else_can_always_move(table, intents):
    for intent in intents:
        before = table.game
        table.give(intent, Source.KEYBOARD)
        game = table.game
        assert len({name.casefold() for name in game.names}) == len(game.names) <= 8
        if not game.over:
            assert len(game.playing) >= 2 and game.speaker in game.active
            assert game.speaker in game.playing
            assert not game.moves or game.turn != game.moves[-1].seat
            assert game.rounds is None or len(game.outcomes) < game.rounds
        if isinstance(intent, Rearranging) and before.begun:
            assert (game.outcomes, game.rounds) == (before.outcomes, before.rounds)
            assert all(game.losses[seat] == before.losses[seat] for seat in before.took_part)
        people = [member.key for name in game.names for member in Name(name).members]
        assert len(set(people)) == len(people)


@given(st.text("AB", max_size=4), st.sampled_from(Variant))
def test_the_count_of_words_never_falls_short_of_those_that_fit(fragment, variant):
    fitting, count = len(list(WORDS.fitting(fragment, variant))), WORDS.count(fragment, variant)
    assert count >= fitting and bool(count) == bool(fitting)
    assert count == fitting or variant is Variant.SUPERGHOST
