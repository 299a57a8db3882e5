"""Everything that the referee says. It speaks a hundred times a game, so every line is short."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field

from ghost_voice.referee.announcements import Chime, Cue, Line, Spelled, Verbosity
from ghost_voice.referee.catalogue import rounds, table
from ghost_voice.referee.catalogue.rounds import tally, written
from ghost_voice.referee.catalogue.sentences import (
    ENDS,
    HOW_TO_PLAY,
    REFUSALS,
    REMARKS,
    RULES,
    SEATS,
    SETUP,
    SETUP_CHOICES,
    STAKES,
    listed,
)
from ghost_voice.referee.events import (
    Arranged,
    Asked,
    ComputerPlayed,
    Event,
    Hinted,
    InALargerList,
    LossTakenBack,
    Meaning,
    Noted,
    OftenMisheard,
    Opened,
    Refused,
    Remark,
    Reviewed,
    TooMany,
    VoiceChanged,
)
from ghost_voice.referee.experience import Experience
from ghost_voice.referee.roster import Givens
from ghost_voice.referee.states import (
    AskingCount,
    AwaitingDefence,
    CheckingDefence,
    Confirming,
    GameOver,
    Paused,
    Question,
    SetupQuestion,
    State,
    WasItCommand,
    WhatName,
    WhichEnd,
    WhichLetter,
)
from ghost_voice.referee.view import newest_place
from ghost_voice.rules import GHOST, MIN_LENGTH, Game, Reason, Variant


@dataclass(frozen=True)
class Wording:
    nato: Mapping[str, str] = field(default_factory=dict)
    mistaken_for: Callable[[str], str] = lambda _: ""  # the letter that a name sounds like, if any
    verbosity: Verbosity = Verbosity.NORMAL

    def whose_turn(self, name: str, has_moved: bool) -> str:
        if self.mistaken_for(name):
            return f"Over to {name}."
        short = self.verbosity is Verbosity.BRIEF or (has_moved and self.verbosity is Verbosity.NORMAL)
        return f"{name}." if short else f"{name}'s turn."


@dataclass(frozen=True)
class Catalogue:
    """Words events as things now stand."""

    wording: Wording
    experience: Experience
    state: State
    setting: Game | Givens

    def line(self, events: Sequence[Event]) -> Line:
        parts = [self._event(event) for event in events]
        return tuple(
            part for each in parts for part in (*each, " " if isinstance(each[-1], str | Spelled) else "")
        )

    def _event(self, event: Event) -> Line:
        match event:
            case Asked(question):
                return self.question(question)
            case Refused(refusal, name):
                names = self.setting.names if isinstance(self.setting, Game) else ()
                return (
                    REFUSALS[refusal].format(player=self._player, name=name, players=listed(names or [""])),
                )
            case Arranged():
                return table.arranged(event, self._game)
            case Meaning():
                return rounds.meaning(event)
            case Hinted():
                return rounds.hint(event)
            case InALargerList(name):
                return (f"It is in the {name} list. If the table agrees, say: allow that word.",)
            case Opened():
                return self._opening(event)
            case LossTakenBack(player):
                return (f"That takes back {player}'s loss.",)
            case ComputerPlayed(player, ""):
                return (f"{player} plays.",)
            case ComputerPlayed(player, defence):
                return (f"{player} says {defence.lower()}: ", Spelled(defence), ".")
            case OftenMisheard(player):
                return (f"{player}, I hear words better than letters. Try B as in boy, or bravo.",)
            case VoiceChanged(command):
                return (f"{command.capitalize()}.",)
            case Noted(values):
                return (f"{listed(values)}.",)
            case TooMany(seats):
                counting = isinstance(self.state, AskingCount)
                return (
                    f"Up to {seats} can play."
                    if counting
                    else f"That does not fit the seats: {seats} to fill.",
                )
            case Reviewed():
                return rounds.review(event)
            case Remark():
                return self._remark(event)
        raise AssertionError(event)

    def _remark(self, remark: Remark) -> Line:
        match remark:
            case Remark.POSITION:
                return self._position()
            case Remark.LETTER_ADDED:
                return self._readback()
            case Remark.CHALLENGED:
                return self._challenge()
            case Remark.ROUND_LOST:
                return (Cue(Chime.LOST), *self.verdict())
            case Remark.NEXT_ROUND if self._game.over:
                return (f"{self.prompt()}{table.games_won(self._game)} {self._what_can_be_done()}",)
            case Remark.NEXT_ROUND:
                brief = self._knows(self.experience.lost_a_round) and not self._game.fragment
                turn = (self._turn(),) if brief else self._position()
                return (table.newcomers(self._game), *turn, *self._round())
            case Remark.STANDINGS:
                return (*self._standings(), table.games_won(self._game))
            case Remark.NEW_GAME:
                return (self._new_game(),)
            case Remark.HELP:
                return (self._help(),)
            case Remark.HOW_TO_PLAY:
                return (*HOW_TO_PLAY, self._house_rules())
            case Remark.NO_HINTS:
                return (
                    f"No hints were agreed. {self._what_can_be_done()} ",
                    "After a round, ask: what could I have said?",
                )
            case Remark.NO_PASSING:
                return (f"There is no passing in Ghost. {self._what_can_be_done()}",)
            case Remark.HEARD:
                return (Cue(Chime.HEARD),)
            case Remark.UNCLEAR if self.experience.unclear % 3 == 1:
                return (Cue(Chime.UNCLEAR), "I didn't catch that. Say it again, or say help.")
            case Remark.UNCLEAR:
                return (Cue(Chime.UNCLEAR, "Sorry?"),)
        return (REMARKS[remark],)

    def question(self, question: Question) -> Line:
        match question:
            case WhichLetter(()):
                return ("Which letter was it?",)
            case WhichLetter(options):
                sided = len({option.end for option in options}) > 1
                words = [
                    self.wording.nato[each.letter] + (f" {ENDS[each.end]}" if sided and each.end else "")
                    for each in options
                ]
                either = f"{', '.join(words[:-1])}, or {words[-1]}?".capitalize()
                return (f"Was that {words[0]}?" if len(words) == 1 else either,)
            case WhichEnd(letter):
                return ("Which end? ", Spelled(letter), " in front, or at the end?")
            case WasItCommand(command):
                return (f"Did you say {command.replace('_', ' ')}?",)
            case WhatName():
                return ("What is the name? Say it, or spell it.",)
            case Confirming(arrangement=arrangement) if arrangement:
                return table.proposed(arrangement, self._game)
            case Confirming(_, stake, word):
                return (*([written(word)] if word else []), STAKES[stake].format(player=self._player))
            case CheckingDefence(letters, reminded):
                return (Spelled(letters), ". Is that right? Yes, or no?" if reminded else ". Is that right?")
        assert isinstance(self.setting, Givens)
        seat = len(question.answers.names) + 1
        text = SETUP[type(question)][question.misses and 2 - question.misses % 2].format(
            players=listed(self.setting.unfinished or [""]),
            same=" Or say, same as last time." if self.setting.last else "",
            who="Who is next, clockwise?" if seat > 1 else "Who starts? Say or spell a name.",
            seat=seat,
        )
        return (text,)

    def verdict(self) -> Line:
        game = self._game
        outcome, familiar = game.outcomes[-1], self._knows(self.experience.lost_a_round)
        name, lost = game.name(outcome.loser), game.losses[outcome.loser]
        score: Line = (f"{name} gets ", Spelled(GHOST[lost - 1 : lost]), ".")
        if outcome.loser not in game.active:
            score = (f"{name} is out.",)
        elif lost > len(GHOST):
            score = (f"{name} has {lost} losses.",)
        elif not familiar:
            score = (f"{name} loses, and has ", *tally(lost), ".")
        scores = (" ", *self._standings()) if self.wording.verbosity is Verbosity.FULL else ()
        if familiar and outcome.reason is Reason.CONCEDED:  # they have only just said so
            return (*score, *scores)
        return (*rounds.reason(outcome, name, game.house.variant), " ", *score, *scores)

    def title(self) -> str:
        if not isinstance(game := self.setting, Game):
            return "Setting up"
        of = f" of {game.rounds}" if game.rounds else ""
        stage = "Game over" if game.over else f"Round {len(game.outcomes) + 1}{of}"
        return f"{game.house.variant.capitalize()}   {stage}{'   CHALLENGE' if game.challenged else ''}"

    def prompt(self) -> str:
        game = self._game
        if game.over:
            return f"{listed(game.winners)} {'wins' if len(game.winners) == 1 else 'share the win'}!"
        return f"{game.player} must spell a word" if game.challenged else f"{game.player}'s turn"

    def choices(self) -> tuple[str, ...]:
        match state := self.state:
            case Paused():
                return ("resume",)
            case SetupQuestion():
                same = (
                    isinstance(state, AskingCount) and isinstance(self.setting, Givens) and self.setting.last
                )
                return (*SETUP_CHOICES[type(state)], *(["same as last time"] if same else []))
            case WhichLetter(()):
                return ("the right letter", "never mind")
            case WhichLetter((_, _, *_) as options):
                return (
                    *dict.fromkeys(self.wording.nato[each.letter] for each in options),
                    "another letter",
                    "neither",
                )
            case WhatName():
                return ("a name", "never mind")
            case WhichEnd():
                return (*ENDS.values(), "no")
            case CheckingDefence():
                return ("yes", "no", "more letters")
            case WhichLetter() | WasItCommand() | Confirming():
                return ("yes", "no")
            case AwaitingDefence():
                return ("spell a word", "done", "concede", "repeat", "help")
            case GameOver():
                return (
                    "play again",
                    "switch to ...",
                    "... joins",
                    "what does that mean?",
                    "what could I have said?",
                    "quit",
                )
        if not isinstance(game := self.setting, Game):
            return ()
        hint = ("hint",) if game.players[game.speaker].hints else ()
        if not game.fragment:
            return (
                "a letter",
                *hint,
                *(["what does that mean?"] if game.last_word else []),
                *(("what could I have said?", "undo") if game.outcomes else ("... joins", "switch to ...")),
                "score",
                "help",
            )
        move = ("S in front", "S at the end") if game.house.variant is Variant.SUPERGHOST else ("a letter",)
        word = ("word",) if game.house.table_calls and len(game.fragment) >= MIN_LENGTH else ()
        return (*move, *word, *hint, "challenge", "no, B", "repeat", "undo", "help")

    @property
    def _game(self) -> Game:
        assert isinstance(self.setting, Game)
        return self.setting

    @property
    def _player(self) -> str:
        return (self.setting.player or "") if isinstance(self.setting, Game) else ""

    def _knows(self, shown: bool) -> bool:
        verbosity = self.wording.verbosity
        return verbosity is Verbosity.BRIEF or (shown and verbosity is Verbosity.NORMAL)

    def _opening(self, opened: Opened) -> Line:
        game, house = self._game, self._game.house
        length = f", {game.rounds} rounds" if game.rounds else ""
        calls = " Say word when someone completes one." if house.table_calls else ""
        title = f"{house.variant.capitalize()}{length}, with the {opened.list_name} word list.{calls} "
        if opened.resumed:
            return ("Welcome back. ", title, *self._standings(), " ", *self._position())
        hint = "For a practice example, say how to play. " if opened.first_ever else ""
        if self.wording.verbosity is Verbosity.FULL:
            hint += "Say help at any time. "
        return (title, *table.level_table(game), hint, f"{self._player}, say a letter.")

    def _new_game(self) -> str:
        game = self._game
        changed = game.before and game.before.house != game.house
        length = f", {game.rounds} rounds" if game.rounds else ""
        return f"New game of {game.house.variant.capitalize()}{length}." if changed else "New game."

    def _turn(self) -> str:
        return self.wording.whose_turn(self._player, self._player in self.experience.moved)

    def _readback(self) -> Line:
        game, place = self._game, newest_place(self._game) or 0
        if game.house.variant is Variant.GHOST or len(game.fragment) == 1:
            return (Spelled(game.fragment, place), ". ", self._turn())
        return (Spelled(game.fragment[place], 0), f" {ENDS[game.moves[-1].end]}. ", *self._position())

    def _position(self) -> Line:
        """Where the game stands, for anyone who lost track."""
        game = self._game
        if game.over:
            return (f"{self.prompt()} Say play again, or quit.",)
        if game.challenged:
            fits = "starts with" if game.house.variant is Variant.GHOST else "contains"
            return (f"{game.player}, spell a longer word that {fits} ", Spelled(game.fragment), ".")
        return (Spelled(game.fragment), ". ", self._turn()) if game.fragment else (f"{game.player} starts.",)

    def _challenge(self) -> Line:
        game = self._game
        if self._knows(self.experience.answered_a_challenge):
            return ("Challenge. ", f"{game.player}, your word?")
        return (f"{game.name(game.turn)} challenges {game.player}. ", *self._position())

    def _round(self) -> Line:
        game = self._game
        return (" Last round.",) if game.rounds == len(game.outcomes) + 1 else ()

    def _standings(self) -> Line:
        game = self._game
        if not any(game.losses[seat] for seat in game.seating.order):
            return ("No losses yet.",)
        line: list[str | Spelled | Cue] = []
        for seat in game.seating.order:
            name, lost = game.name(seat), game.losses[seat]
            line += [f"{name} has ", *tally(lost), ". "] if seat in game.active else [f"{name} is out", ". "]
        stage = f" Round {len(game.outcomes) + 1} of {game.rounds}." if game.rounds and not game.over else ""
        return (*line[:-1], f".{stage}")

    def _what_can_be_done(self) -> str:
        game = self._game
        if game.over:
            return "Say play again, or quit."
        if game.challenged:
            return "Spell a word, or concede."
        return "Add a letter, challenge, or surrender." if game.fragment else "Start with any letter."

    def _help(self) -> str:
        if isinstance(self.state, SetupQuestion):
            return "Say no to go back, how to play, or quit."
        if isinstance(self.state, Question):
            return f"Say {listed(self.choices(), 'or')}."
        game = self._game
        if game.over:
            asks = "score, what does that mean, what could I have said"
            return f"Say play again, {asks}, undo, or quit. {SEATS} {RULES}"
        if game.challenged:
            return "Spell one word, letter by letter, then say done. Or say concede, repeat, or undo."
        move = "Say a letter, or a word for it, like bravo."
        if game.house.variant is Variant.SUPERGHOST:
            move = "Say a letter and in front, or at the end. Or spell the whole new fragment."
        word = "word, " if game.house.table_calls else ""
        word += "hint, " if game.players[game.speaker].hints else ""
        if not game.moves:
            ask = "Ask what a word means, like: define cabin."
            more = f"{ask} {SEATS}" if game.begun else f"{ask} {SEATS} {RULES}"
        else:
            more = f"If I mishear, say no, and then the right letter. {SEATS}"
        return (
            f"{move} Or say challenge, surrender, {word}repeat, score, undo, pause, how to play, or quit. "
            f"{more}"
        )

    def _house_rules(self) -> str:
        house = self.setting.house if isinstance(self.setting, Game) else None
        ends = (
            " In Superghost, a letter may go at either end."
            if house and house.variant is Variant.SUPERGHOST
            else ""
        )
        if isinstance(self.setting, Game) and self.setting.rounds:
            return f"{ends} The fewest losses in {self.setting.rounds} rounds wins."
        return f"{ends} Each loss earns a letter of ghost. Five, and you are out."
