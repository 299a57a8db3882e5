"""Everything that the referee says. It speaks a hundred times a game, so every line is short."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field

from ghost_voice.referee.announcements import Chime, Cue, Line, Spelled, Verbosity, is_initials
from ghost_voice.referee.catalogue import guidance, questions, rounds, rulebook, table
from ghost_voice.referee.catalogue.captions import caption
from ghost_voice.referee.catalogue.rounds import tally
from ghost_voice.referee.catalogue.sentences import (
    CHALLENGES,
    ENDS,
    KIND_WORDS,
    PRACTICE,
    REFUSALS,
    REMARKS,
    agreeing,
    in_words,
    listed,
)
from ghost_voice.referee.events import (
    Agreed,
    Arranged,
    Asked,
    CannotDefend,
    Checked,
    ClassWords,
    ComputerPlayed,
    Event,
    Example,
    Explained,
    Hinted,
    InALargerList,
    LossTakenBack,
    Meaning,
    NoOtherMeaning,
    Noted,
    OftenMisheard,
    Opened,
    Refused,
    Remark,
    Remembered,
    Reviewed,
    RuleAsked,
    SatOut,
    SpelledOut,
    TooMany,
    VoiceChanged,
)
from ghost_voice.referee.experience import Experience
from ghost_voice.referee.intents import Intent
from ghost_voice.referee.lineup import is_rude_name
from ghost_voice.referee.roster import Presets
from ghost_voice.referee.states import (
    AskingCount,
    DidYouMean,
    Paused,
    Question,
    SetupQuestion,
    State,
)
from ghost_voice.referee.view import newest_place
from ghost_voice.rules import GHOST, MIN_LENGTH, Audience, Game, Reason, Refusal, Variant


@dataclass(frozen=True)
class Wording:
    nato: Mapping[str, str] = field(default_factory=dict)
    mistaken_for: Callable[[str], str] = lambda _: ""  # the letter that a name sounds like, if any
    verbosity: Verbosity = Verbosity.NORMAL

    def whose_turn(self, name: str, has_moved: bool) -> str:
        if self.mistaken_for(name) or is_initials(name):
            return f"Over to {name}."
        short = self.verbosity is Verbosity.BRIEF or (has_moved and self.verbosity is Verbosity.NORMAL)
        return f"{name}." if short else f"{name}'s turn."


@dataclass(frozen=True)
class Catalogue:
    """Words events as things now stand, and withholds what is unfit for the table's ears."""

    wording: Wording
    experience: Experience
    state: State
    setting: Game | Presets
    unfit: Callable[[str, bool], bool]  # whether a word is, for adults or for anybody

    def line(self, events: Sequence[Event]) -> Line:
        parts = [self._agreeing(self._event(event)) for event in events]
        return tuple(
            part for each in parts for part in (*each, " " if isinstance(each[-1], str | Spelled) else "")
        )

    @property
    def _seated(self) -> Sequence[str]:
        if isinstance(self.setting, Game):
            return self.setting.names
        return self.state.answers.names if isinstance(self.state, SetupQuestion) else ()

    def _agreeing(self, line: Line) -> Line:
        names = [each.name for each in self.setting.players] if isinstance(self.setting, Game) else []
        return tuple(agreeing(part, names) if isinstance(part, str) else part for part in line)

    def _event(self, event: Event) -> Line:
        match event:
            case Asked(question):
                return self.question(question)
            case Refused(refusal, name):
                players = listed(self._seated or [""])
                name = (
                    "that"
                    if refusal is Refusal.NO_SUCH_PLAYER and is_rude_name(name, self.withholds)
                    else name
                )
                length = in_words(self._rules.min_length)
                return (
                    REFUSALS[refusal].format(player=self._player, name=name, players=players, length=length),
                )
            case Arranged():
                return table.arranged(event, self._game)
            case Agreed(arrangement):
                return (*table.said(arrangement, arrangement.name), ".")
            case Meaning() | NoOtherMeaning() | Example() | SpelledOut() | Checked() | Hinted():
                return (
                    self._remark(Remark.WITHHELD) if self.withholds(event.word) else rounds.looked_up(event)
                )
            case Explained(game, name_the_word):
                return rounds.why(game, self.withholds if name_the_word else bool)
            case RuleAsked():
                return (
                    rulebook.answer(
                        event, self._rules, self.setting if isinstance(self.setting, Game) else None
                    ),
                )
            case Remembered():
                return rounds.remembered(event, self.withholds)
            case ClassWords(()):
                return ("No round ended on one of the class's words.",)
            case ClassWords(words):
                return (f"The class's words that came up: {rounds.some_words(words, self.withholds)}.",)
            case SatOut(players):
                return (f"{listed(players)} missed too many rounds to win.",)
            case CannotDefend(player):
                return (f"{player} is away, and cannot defend it.",)
            case InALargerList(name):
                return (f"It is in the {name} list. If the table agrees, say: allow that word.",)
            case Opened():
                return self._opening(event)
            case LossTakenBack(player):
                return (f"That takes back {player}'s loss.",)
            case ComputerPlayed(player, defence) if not defence or self.withholds(defence):
                return (f"{player} plays.",)
            case ComputerPlayed(player, defence):
                return (f"{player} says {defence.lower()}: ", Spelled(defence), ".")
            case OftenMisheard(player):
                return (f"{player}, I hear words better than letters. Try B as in boy, or bravo.",)
            case VoiceChanged(command):
                return (f"{command.capitalize()}.",)
            case Noted(values, instead_of):
                changed = f", not {instead_of}" if instead_of and (instead_of,) != values else ""
                return (f"{listed(values)}{changed}".removesuffix(".") + ".",)
            case TooMany(seats):
                counting = isinstance(self.state, AskingCount)
                return (
                    f"Up to {seats} can play."
                    if counting
                    else f"That does not fit the seats: {seats} to fill.",
                )
            case Reviewed():
                return rounds.review(event, self.withholds)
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
                return (
                    f"{self.prompt()}{table.games_won(self._game)} {guidance.what_can_be_done(self._game)}",
                )
            case Remark.NEXT_ROUND:
                brief = self._knows(self.experience.lost_a_round) and not self._game.fragment
                turn = (self._turn(),) if brief else self._position()
                return (table.newcomers(self._game), *turn, *self._round())
            case Remark.STANDINGS:
                return (*self._standings(), table.games_won(self._game))
            case Remark.NEW_GAME:
                return (self._new_game(),)
            case Remark.HELP:
                return (guidance.help_for(self.state, self.setting, self.wording.nato),)
            case Remark.HOW_TO_PLAY:
                return self._how_to_play()
            case Remark.NO_HINTS:
                return (
                    f"No hints were agreed. {guidance.what_can_be_done(self._game)} ",
                    "After a round, ask: what could I have said?",
                )
            case Remark.NO_PASSING:
                return (f"There is no passing in Ghost. {guidance.what_can_be_done(self._game)}",)
            case Remark.HEARD:
                return (Cue(Chime.HEARD),)
            # A run of them is likelier a noisy room than a lost player, so most then get only the sound.
            case Remark.UNCLEAR if self.experience.unclear > 1 and self.experience.unclear % 4:
                return (Cue(Chime.UNCLEAR, "Sorry?"),)
            case Remark.UNCLEAR | Remark.NOT_UNDERSTOOD:
                return (
                    Cue(Chime.UNCLEAR, "Sorry? "),
                    guidance.what_fits(self.state, self.setting, self.wording.nato),
                )
            case Remark.UNKNOWN_LINE if self._game.challenged:
                return ("That is no move or command here. ", *self._position(), " Or concede.")
            case Remark.LIST_RULINGS:
                return rounds.rulings(self._game, self.withholds)
            case Remark.MAY_BE_REMEMBERED:
                allowed = self._game.rulings[-1:] and self._game.rulings[-1][1]
                wording = "always allow that word" if allowed else "never allow that word"
                return (f"That is for this game. To make it for always, say: {wording}.",)
        return (REMARKS[remark],)

    def question(self, question: Question) -> Line:
        return questions.asked(question, self.setting, self.wording.nato, self.withholds)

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
        if game.children and game.players[outcome.loser].level is None:
            score = self._kindly(name, lost, out=outcome.loser not in game.active)
        scores = (" ", *self._standings()) if self.wording.verbosity is Verbosity.FULL else ()
        if familiar and outcome.reason is Reason.CONCEDED:  # they have only just said so
            return self._agreeing((*score, *scores))
        return self._agreeing((*rounds.reason(outcome, game, self.withholds), " ", *score, *scores))

    def _kindly(self, name: str, lost: int, out: bool) -> Line:
        if out:
            return (f"Well played, {name}. That was your last letter.",)
        kind = KIND_WORDS[(len(self._game.outcomes) - 1) % len(KIND_WORDS)].format(name=name)
        return (f"{kind} You have ", *tally(lost), ".")

    def title(self) -> str:
        if not isinstance(game := self.setting, Game):
            return "Setting up"
        of = f" of {game.rounds}" if game.rounds else ""
        stage = "Game over" if game.over else f"Round {len(game.outcomes) + 1}{of}"
        return f"{game.house.variant.capitalize()}   {stage}{'   CHALLENGE' if game.challenged else ''}"

    def prompt(self) -> str:
        game = self._game
        if game.over:
            won = f"{listed(game.winners)} {'wins' if len(game.winners) == 1 else 'share the win'}!"
            return agreeing(won, game.winners)
        return f"{game.player} must spell a word" if game.challenged else f"{game.player}'s turn"

    def caption(self, intent: Intent) -> str:
        return caption(intent, self.withholds)

    def withholds(self, word: str) -> bool:
        """Every word that the table did not see being built, letter by letter, passes through here."""
        adults = self._rules.audience is Audience.ADULTS
        return any(self.unfit(part, adults) for part in {word, *re.split("[-']", word)} if part)

    @property
    def _rules(self) -> rulebook.Rules:
        if isinstance(self.setting, Game):
            return self.setting.house
        asked = self.state
        while isinstance(asked, Paused | DidYouMean):
            asked = asked.then
        return asked.answers if isinstance(asked, SetupQuestion) else self.setting.first_answers()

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
        calls += table.unusual_rules(game)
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
        return (
            f"New game of {game.house.variant.capitalize()}{length}.{table.unusual_rules(game)}"
            if changed
            else "New game."
        )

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

    def _how_to_play(self) -> Line:
        rules, game = self._rules, self.setting if isinstance(self.setting, Game) else None
        length = in_words(rules.min_length)
        aim = f"Take turns adding one letter, and try not to finish a word of {length} letters or more."
        ends = " In Superghost, a letter may go at either end." if rules.variant is Variant.SUPERGHOST else ""
        practice = PRACTICE if rules.min_length == MIN_LENGTH else ()
        return (aim, *practice, f"{CHALLENGES}{ends} {rulebook.how_to_win(rules, game)}")
