"""Everything that the referee says. It speaks a hundred times a game, so every line is short."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field

from ghost_voice.referee.announcements import Chime, Cue, Line, Spelled, Verbosity
from ghost_voice.referee.events import (
    Asked,
    ComputerPlayed,
    Event,
    LossTakenBack,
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
    AskingLevel,
    AskingName,
    AskingVariant,
    AwaitingDefence,
    CheckingDefence,
    Confirming,
    GameOver,
    OfferingResume,
    Paused,
    Question,
    SetupQuestion,
    Stake,
    State,
    WasItCommand,
    WhichEnd,
    WhichLetter,
)
from ghost_voice.referee.view import newest_place
from ghost_voice.rules import GHOST, MIN_LENGTH, End, Game, Outcome, Reason, Refusal, Variant

# {player} is whoever must speak next.
_REMARKS = {
    Remark.UNKNOWN_LINE: "That is no move or command here. Type a letter, or help.",
    Remark.CORRECTED: "Corrected.",
    Remark.UNDONE: "Undone.",
    Remark.REDONE: "Redone.",
    Remark.DISCARDED: "Round discarded, with no loss.",
    Remark.NEW_GAME: "New game.",
    Remark.OVERRULED: "The table overrules the list.",
    Remark.NOTHING_CHANGES: "Nothing changes.",
    Remark.SAY_IT_AGAIN: "Say it again.",
    Remark.TRY_A_WORD: "I missed that. Say it again, with a word, like B as in boy.",
    Remark.SPELL_IT: "Now spell it.",
    Remark.SPELL_IT_AGAIN: "Spell it again.",
    Remark.ONE_AT_A_TIME: "One new letter at a time.",
    Remark.MISQUOTED: "That is not the fragment I have. It is",
    Remark.NOT_IN_THE_LIST: "That is not in the word list. No penalty.",
    Remark.PAUSED: "Paused. Say resume to go on.",
    Remark.STILL_PAUSED: "Paused. Say resume.",
    Remark.GOODBYE: "Goodbye.",
    Remark.WELCOME: "Let's play Ghost.",
    Remark.STAYS_SAVED: "It stays saved.",
    Remark.FIXED_ROUNDS: "Fixed rounds.",
    Remark.NO_EARLIER_GAME: "There is no earlier game.",
    Remark.NAME_TAKEN: "That name is taken.",
    Remark.NEEDS_A_PERSON: "At least one player must be a person.",
}
_REFUSALS = {
    Refusal.GAME_IS_OVER: "The game is over. Say play again, or quit.",
    Refusal.NOT_ONE_LETTER: "Add exactly one letter to the fragment.",
    Refusal.TOO_SHORT_TO_CALL: "Only words of four letters or more count.",
    Refusal.NOTHING_TO_CHALLENGE: "There is no letter to challenge yet. {player}, start a word.",
    Refusal.NOTHING_TO_DISCARD: "This round has no letters to discard yet.",
    Refusal.NOBODY_CHALLENGED: "Nobody has been challenged. To give up your turn, say surrender.",
    Refusal.CHALLENGE_IS_OPEN: "There is a challenge to answer. {player}, spell a word, or concede.",
    Refusal.NOTHING_TO_UNDO: "There is nothing to undo.",
    Refusal.NOTHING_TO_REDO: "There is nothing to redo.",
    Refusal.NOTHING_TO_CORRECT: "There is no letter to correct now. To take back the last move, say undo.",
    Refusal.SAME_LETTER: "That is the letter I have.",
    Refusal.NOTHING_TO_OVERRULE: "There is no ruling like that to overturn just now.",
    Refusal.NOTHING_TO_REVIEW: "There is no finished round to look back on.",
    Refusal.ROUND_IS_LIVE: "No hints during a round. Ask me when it is over.",
    Refusal.COMPUTERS_TURN: "One moment. It is {player}'s turn.",
}
_STAKES = {
    Stake.CONCEDE: "{player}, do you concede?",
    Stake.SURRENDER: "{player}, do you surrender?",
    Stake.DISCARD: "Discard this round?",
    Stake.NEW_GAME: "This game is not over. Start a new one?",
    Stake.UNDO_LOSS: "That takes back a loss. Does everyone agree?",
    Stake.CORRECT_LOSS: "That takes back a loss. Was it misheard? Does everyone agree?",
    Stake.ALLOW_WORD: " counts as a word. Does everyone agree?",
    Stake.REJECT_WORD: " does not count as a word. Does everyone agree?",
    Stake.QUIT: "Stop playing for now?",
}
# Each set-up question, and the ways of asking it again after an answer that was not understood.
_SETUP: dict[type[SetupQuestion], tuple[str, str, str]] = {
    OfferingResume: (
        "{players} have an unfinished game. Carry on with it?",
        "Say yes to carry on that game, or no for a new one.",
        "Shall I open the unfinished game? Yes, or no?",
    ),
    AskingCount: (
        "How many players?{same}",
        "How many of you are playing? Say a number, like three.",
        "Tell me a number from one to eight, or everyone's names.",
    ),
    AskingName: (
        "{who}",
        "Say a name, like: my name is Sam. Or spell it.",
        "What shall I call player {seat}? Spell it, or say seat numbers, or computer.",
    ),
    AskingLevel: (
        "Should the laptop play easy, medium, or hard?",
        "How well should I play? Say easy, medium, or hard.",
        "Choose my level: easy, medium, or hard.",
    ),
    AskingVariant: (
        "Ghost, or Superghost?",
        "Say ghost to add letters at the end, or superghost for either end.",
        "Which game? If you are not sure, say ghost.",
    ),
}
_SETUP_CHOICES: dict[type[SetupQuestion], tuple[str, ...]] = {
    OfferingResume: ("yes", "no"),
    AskingCount: ("a number", "everyone's names", "fixed rounds"),
    AskingName: ("a name", "seat numbers", "computer", "no (go back)"),
    AskingLevel: ("easy", "medium", "hard", "no (go back)"),
    AskingVariant: ("ghost", "superghost", "fixed rounds", "no (go back)"),
}
_HOW_TO_PLAY: Line = (
    "Take turns adding one letter, and try not to finish a word of four letters or more. For practice: ",
    Spelled("CAR"),
    " is safe, as car has only three. Whoever adds ",
    Spelled("D"),
    " has made card, and loses, even with cardinal in mind. "
    "If you think the letters lead nowhere, say challenge on your turn. "
    "The last player must then spell a longer word that uses them. If they can, you lose. If not, they do.",
)
_ENDS = {End.FRONT: "in front", End.BACK: "at the end"}

# Of the laptop's own parts.
RECOVERED = {
    "microphone": "The microphone is working again.",
    "speaker": "The speaker is working again.",
    "voice": "The voice is working again.",
    "saving": "The game is being saved again.",
}
MEANWHILE = {
    **dict.fromkeys(("microphone", "model"), " You can play by typing."),
    **dict.fromkeys(("speaker", "voice"), " The game goes on in text."),
}
# What is said aloud, where the message itself is full of paths or could not be heard.
TROUBLE_ALOUD = {
    "model": "I have no speech model, so please type your moves.",
    "saving": "I cannot save the game just now. We can still play.",
    "recording": "The recording has stopped.",
    "speaker": "",
    "voice": "",
}


def listed(items: Sequence[str], joint: str = "and") -> str:
    return items[0] if len(items) == 1 else f"{', '.join(items[:-1])} {joint} {items[-1]}"


@dataclass(frozen=True)
class Wording:
    nato: Mapping[str, str] = field(default_factory=dict)
    letter_names: Collection[str] = ()  # players whose names sound like letters
    verbosity: Verbosity = Verbosity.NORMAL

    def whose_turn(self, name: str, has_moved: bool) -> str:
        if name in self.letter_names:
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
            case Refused(refusal):
                return (_REFUSALS[refusal].format(player=self._player),)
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
                return _review(event)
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
                return (Cue(Chime.LOST), *self.verdict(), " ", *self._position(), *self._round())
            case Remark.STANDINGS:
                return self._standings()
            case Remark.HELP:
                return (self._help(),)
            case Remark.HOW_TO_PLAY:
                return (*_HOW_TO_PLAY, self._house_rules())
            case Remark.NO_HINTS:
                return (
                    f"I give no hints. {self._what_can_be_done()} ",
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
        return (_REMARKS[remark],)

    def question(self, question: Question) -> Line:
        match question:
            case WhichLetter(()):
                return ("Which letter was it?",)
            case WhichLetter(options):
                sided = len({option.end for option in options}) > 1
                words = [
                    self.wording.nato[each.letter] + (f" {_ENDS[each.end]}" if sided and each.end else "")
                    for each in options
                ]
                either = f"{', '.join(words[:-1])}, or {words[-1]}?".capitalize()
                return (f"Was that {words[0]}?" if len(words) == 1 else either,)
            case WhichEnd(letter):
                return ("Which end? ", Spelled(letter), " in front, or at the end?")
            case WasItCommand(command):
                return (f"Did you say {command.replace('_', ' ')}?",)
            case Confirming(_, stake, word):
                return (*([_written(word)] if word else []), _STAKES[stake].format(player=self._player))
            case CheckingDefence(letters, reminded):
                return (Spelled(letters), ". Is that right? Yes, or no?" if reminded else ". Is that right?")
        assert isinstance(self.setting, Givens)
        seat = len(question.answers.names) + 1
        text = _SETUP[type(question)][question.misses and 2 - question.misses % 2].format(
            players=listed(self.setting.unfinished or [""]),
            same=" Or say, same as last time." if self.setting.last else "",
            who="Who is next, clockwise?" if seat > 1 else "Who starts? Say or spell a name.",
            seat=seat,
        )
        return (text,)

    def verdict(self) -> Line:
        game = self._game
        outcome, familiar = game.outcomes[-1], self._knows(self.experience.lost_a_round)
        name, lost = game.house.players[outcome.loser], game.losses[outcome.loser]
        tally: Line = (f"{name} gets ", Spelled(GHOST[lost - 1 : lost]), ".")
        if outcome.loser not in game.active:
            tally = (f"{name} is out.",)
        elif lost > len(GHOST):
            tally = (f"{name} has {lost} losses.",)
        elif not familiar:
            tally = (f"{name} loses, and has ", *_tally(lost), ".")
        scores = (" ", *self._standings()) if self.wording.verbosity is Verbosity.FULL else ()
        return (*_reason(outcome, name, game.house.variant), " ", *tally, *scores)

    def title(self) -> str:
        if not isinstance(game := self.setting, Game):
            return "Setting up"
        of = f" of {game.house.rounds}" if game.house.rounds else ""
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
                return (*_SETUP_CHOICES[type(state)], *(["same as last time"] if same else []))
            case WhichLetter(()):
                return ("the right letter", "never mind")
            case WhichLetter((_, _, *_) as options):
                return (
                    *dict.fromkeys(self.wording.nato[each.letter] for each in options),
                    "another letter",
                    "neither",
                )
            case WhichEnd():
                return (*_ENDS.values(), "no")
            case CheckingDefence():
                return ("yes", "no", "more letters")
            case WhichLetter() | WasItCommand() | Confirming():
                return ("yes", "no")
            case AwaitingDefence():
                return ("spell a word", "done", "concede", "repeat", "help")
            case GameOver():
                return ("play again", "what could I have said?", "quit")
        if not isinstance(game := self.setting, Game):
            return ()
        if not game.fragment:
            return (
                "a letter",
                *(("what could I have said?", "undo") if game.outcomes else ()),
                "score",
                "help",
            )
        move = ("S in front", "S at the end") if game.house.variant is Variant.SUPERGHOST else ("a letter",)
        word = ("word",) if game.house.table_calls and len(game.fragment) >= MIN_LENGTH else ()
        return (*move, *word, "challenge", "no, B", "repeat", "undo", "help")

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
        house = self._game.house
        rounds = f", {house.rounds} rounds" if house.rounds else ""
        calls = " Say word when someone completes one." if house.table_calls else ""
        title = f"{house.variant.capitalize()}{rounds}, with the {opened.list_name} word list.{calls} "
        if opened.resumed:
            return ("Welcome back. ", title, *self._standings(), " ", *self._position())
        hint = "For a practice example, say how to play. " if opened.first_ever else ""
        if self.wording.verbosity is Verbosity.FULL:
            hint += "Say help at any time. "
        return (title, hint, f"{self._player}, say a letter.")

    def _turn(self) -> str:
        return self.wording.whose_turn(self._player, self._player in self.experience.moved)

    def _readback(self) -> Line:
        game, place = self._game, newest_place(self._game) or 0
        if game.house.variant is Variant.GHOST or len(game.fragment) == 1:
            return (Spelled(game.fragment, place), ". ", self._turn())
        return (Spelled(game.fragment[place], 0), f" {_ENDS[game.moves[-1].end]}. ", *self._position())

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
        return (f"{game.house.players[game.turn]} challenges {game.player}. ", *self._position())

    def _round(self) -> Line:
        game = self._game
        return (" Last round.",) if game.house.rounds == len(game.outcomes) + 1 else ()

    def _standings(self) -> Line:
        game = self._game
        if not game.outcomes:
            return ("No losses yet.",)
        line: list[str | Spelled | Cue] = []
        for seat, (name, lost) in enumerate(zip(game.house.players, game.losses, strict=True)):
            line += [f"{name} has ", *_tally(lost), ". "] if seat in game.active else [f"{name} is out", ". "]
        rounds = (
            f" Round {len(game.outcomes) + 1} of {game.house.rounds}."
            if game.house.rounds and not game.over
            else ""
        )
        return (*line[:-1], f".{rounds}")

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
            return "Say play again, score, what could I have said, undo, or quit."
        if game.challenged:
            return "Spell one word, letter by letter, then say done. Or say concede, repeat, or undo."
        move = "Say a letter, or a word for it, like bravo."
        if game.house.variant is Variant.SUPERGHOST:
            move = "Say a letter and in front, or at the end. Or spell the whole new fragment."
        word = "word, " if game.house.table_calls else ""
        return (
            f"{move} Or say challenge, surrender, {word}repeat, score, undo, pause, how to play, or quit. "
            "If I mishear, say no, and then the right letter."
        )

    def _house_rules(self) -> str:
        house = self.setting.house if isinstance(self.setting, Game) else None
        ends = (
            " In Superghost, a letter may go at either end."
            if house and house.variant is Variant.SUPERGHOST
            else ""
        )
        if house and house.rounds:
            return f"{ends} The fewest losses in {house.rounds} rounds wins."
        return f"{ends} Each loss earns a letter of ghost. Five, and you are out."


def _tally(lost: int) -> Line:
    if lost > len(GHOST):
        return (f"{lost} losses",)
    return (Spelled(GHOST[:lost]),) if lost else ("no letters",)


def _written(word: str) -> str | Spelled:
    return Spelled(word) if word.isalpha() else word.capitalize()


def _reason(outcome: Outcome, loser: str, variant: Variant) -> Line:
    word, fragment = outcome.word, Spelled(outcome.fragment)
    match outcome.reason:
        case Reason.COMPLETED:
            return (fragment, f". {word.capitalize()}.")
        case Reason.DEFENDED:
            return (f"{word.capitalize()} is a word.",)
        case Reason.CONCEDED:
            return (f"{loser} concedes.",)
        case Reason.SURRENDERED:
            return (f"{loser} surrenders.",)
        case _ if not word.isalpha():
            sort = "Hyphenated words" if "-" in word else "Words with an apostrophe"
            return (f"{sort}, like {word.lower()}, do not count.",)
        case Reason.NOT_A_WORD:
            return (Spelled(word), " is not an allowed word.")
        case Reason.LACKS_FRAGMENT:
            lacks = "start with" if variant is Variant.GHOST else "contain"
            return (Spelled(word), f" does not {lacks} ", fragment, ".")
    why = "is no longer than the fragment" if word == outcome.fragment else "has under four letters"
    return (Spelled(word), f" {why}.")


def _review(review: Reviewed) -> Line:
    name, before, advice = review.player, Spelled(review.before), review.advice
    if review.defence:
        return (f"{name} could have defended ", Spelled(review.fragment), f" with {review.defence.lower()}.")
    line: Line = (f"{name} lost it by ",)
    if review.bluff:
        line = (Spelled(review.fragment), " was a bluff: no word in the list would have defended it. ", *line)
    if review.made:
        line += ("making ", Spelled(review.made), ". ")
    elif review.reason is Reason.DEFENDED:
        line += ("challenging ", before, ". ")
    else:
        line += ("surrendering on ", before, ". ") if review.before else ("surrendering. ",)
    if advice is None:
        return (*line, "Against best play, no letter would have saved the round.")
    if not advice.letter:
        return (*line, "No word fits ", before, ", so a challenge would have won.")
    place = " in front" if advice.end is End.FRONT else ""
    promise = "would have won" if review.players == 2 else "was safe"
    if not advice.wins:
        promise = "would have kept it going"
    return (
        *line,
        "Adding ",
        Spelled(advice.letter, 0),
        f"{place} {promise}, towards {advice.towards.lower()}.",
    )
