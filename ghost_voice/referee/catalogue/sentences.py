"""The fixed sentences."""

import re
from collections.abc import Iterable, Sequence

from ghost_voice.referee.announcements import Line, Spelled
from ghost_voice.referee.events import (
    Remark,
)
from ghost_voice.referee.states import (
    AskingCount,
    AskingLevel,
    AskingName,
    AskingVariant,
    OfferingResume,
    SetupQuestion,
    Stake,
)
from ghost_voice.rules import End, Name, Refusal

# {player} is whoever must speak next, and {name} whoever was spoken of.
REMARKS = {
    Remark.UNKNOWN_LINE: "That is no move or command here. Type a letter, or help.",
    Remark.CORRECTED: "Corrected.",
    Remark.UNDONE: "Undone.",
    Remark.REDONE: "Redone.",
    Remark.DISCARDED: "Round discarded, with no loss.",
    Remark.OVERRULED: "The table overrules the list.",
    Remark.NOTHING_CHANGES: "Nothing changes.",
    Remark.SAY_IT_AGAIN: "Say it again.",
    Remark.TRY_A_WORD: "I missed that. Say it again, with a word, like B as in boy.",
    Remark.SPELL_IT: "Now spell it.",
    Remark.SPELL_IT_AGAIN: "Spell it again.",
    Remark.ONE_AT_A_TIME: "One new letter at a time.",
    Remark.TOO_LATE: "I can change only the last letter. Say undo to go back one.",
    Remark.MISQUOTED: "That is not the fragment I have. It is",
    Remark.NOT_IN_THE_LIST: "That is not in the word list. No penalty.",
    Remark.TRY_COMMON_WORDS: "For everyday words only, say: use the common words.",
    Remark.NO_MEANINGS: "I have no dictionary of meanings. To get one, run: ghost-voice doctor.",
    Remark.PAUSED: "Paused. Say resume to go on.",
    Remark.STILL_PAUSED: "Paused. Say resume.",
    Remark.GOODBYE: "Goodbye.",
    Remark.WELCOME: "Let's play Ghost.",
    Remark.STAYS_SAVED: "It stays saved.",
    Remark.COUNT_THE_TEAMS: "Up to 8 can play, so make teams. I will ask for each team's names together.",
    Remark.SPELL_OR_TYPE: "I missed the name. Spell it, or type it.",
    Remark.NOT_REMEMBERED: "I could not save that, so it holds only for tonight.",
    Remark.WITHHELD: "I would rather not say that word.",
    Remark.ON_PHONES: "Scan the code on the screen.",
    Remark.NO_EARLIER_GAME: "There is no earlier game.",
    Remark.NAME_TAKEN: "That name is taken.",
    Remark.NEEDS_A_PERSON: "At least one player must be a person.",
}
REFUSALS = {
    Refusal.GAME_IS_OVER: "The game is over. Say play again, or quit.",
    Refusal.NOT_ONE_LETTER: "Add exactly one letter to the fragment.",
    Refusal.TOO_SHORT_TO_CALL: "Only words of {length} letters or more count.",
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
    Refusal.NO_PEEKING: "No looking up words during a round. Ask me when it is over.",
    Refusal.NO_WORD_YET: "No word ended the last round. Between rounds, say define, and any word.",
    Refusal.NO_HINTS_LEFT: "{player} has no hints left in this game.",
    Refusal.TABLE_IS_FULL: "The table is full: eight can play. Others can make a team with them.",
    Refusal.NAME_TAKEN: "The name {name} is taken. Choose another, or add an initial.",
    Refusal.NO_SUCH_PLAYER: "Nobody called {name} is playing. The players are {players}.",
    Refusal.SAME_PLAYER: "That takes two different players.",
    Refusal.NOT_SKIPPED: "{name} is not being skipped.",
    Refusal.NOT_PLAYING: "{name} has no turns to skip just now.",
    Refusal.TOO_FEW_TO_SKIP: "That would leave too few playing. Say pause, or: {name} is leaving.",
    Refusal.TOO_FEW_TO_START: "A game needs two players, and one must be a person. Say who joins, or quit.",
    Refusal.NO_COMPUTER: "No computer is playing. To seat one, say: add a computer.",
    Refusal.NOT_A_COMPUTER: "{name} is a person. Only a computer has a level.",
    Refusal.HANDICAP_TOO_LARGE: "A player can start with four letters at most.",
    Refusal.TOO_MANY_HINTS: "A player can have 99 hints at most.",
    Refusal.NO_SUCH_LENGTH: "The shortest word can have from three letters to six.",
    Refusal.NO_SUCH_LIMIT: "A game can go to any number of losses from one to ten.",
    Refusal.SEVERAL_PLAYERS: "I cannot tell who that is. Say it with the whole name: {players}.",
    Refusal.ONE_TEAM_LEFT: "That would leave nobody to play against.",
    Refusal.TEAM_TOO_LARGE: "A team can have six players at most.",
    Refusal.NOT_A_PERSON: "The computer plays alone.",
    Refusal.NOT_IN_A_TEAM: "{name} is not in a team.",
    Refusal.NO_WORD_TO_RULE_ON: "No word has come up yet. Name one, like: always allow selfie.",
    Refusal.NOT_ONE_WORD: "Only a word made of the letters A to Z can count.",
    Refusal.NO_RULINGS_NOW: "Rule on other words when the round is over.",
    Refusal.RUDE_NAME: "I would rather not say that name. Choose another.",
    Refusal.NO_SUCH_RULING: "There is no such ruling to forget.",
}
STAKES = {
    Stake.CONCEDE: "{player}, do you concede?",
    Stake.SURRENDER: "{player}, do you surrender?",
    Stake.DISCARD: "Discard this round?",
    Stake.NEW_GAME: "This game is not over. Start a new one?",
    Stake.UNDO_LOSS: "That takes back a loss. Does everyone agree?",
    Stake.CORRECT_LOSS: "That takes back a loss. Was it misheard? Does everyone agree?",
    Stake.ALLOW_WORD: " counts as a word. Does everyone agree?",
    Stake.REJECT_WORD: " does not count as a word. Does everyone agree?",
    Stake.ALWAYS_ALLOW: " always counts as a word. Does everyone agree?",
    Stake.NEVER_ALLOW: " never counts as a word. Does everyone agree?",
    Stake.FORGET_RULING: " goes back to what the word list says. Is that right?",
    Stake.FORGET_RULINGS: "Forget every ruling that this table has made?",
    Stake.QUIT: "Stop playing for now?",
}
# Each set-up question, and the ways of asking it again after an answer that was not understood.
SETUP: dict[type[SetupQuestion], tuple[str, str, str]] = {
    OfferingResume: (
        "{players} have an unfinished game. Carry on with it?",
        "Say yes to carry on that game, or no for a new one.",
        "Shall I open the unfinished game? Yes, or no?",
    ),
    AskingCount: (
        "How many {seats}?{same}",
        "How many {of_you} are playing? Say a number, like three.",
        "Tell me a number from one to eight, or everyone's names.",
    ),
    AskingName: (
        "{who}",
        "Say a name, like: my name is Sam. Or spell it, or type it.",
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
SETUP_CHOICES: dict[type[SetupQuestion], tuple[str, ...]] = {
    OfferingResume: ("yes", "no"),
    AskingCount: ("a number", "everyone's names", "fixed rounds"),
    AskingName: ("a name", "seat numbers", "computer", "no (go back)"),
    AskingLevel: ("easy", "medium", "hard", "no (go back)"),
    AskingVariant: ("ghost", "superghost", "fixed rounds", "no (go back)"),
}
PRACTICE: Line = (
    " For practice: ",
    Spelled("CAR"),
    " is safe, as car has only three. Whoever adds ",
    Spelled("D"),
    " has made card, and loses, even with cardinal in mind.",
)
CHALLENGES = (
    " If you think the letters lead nowhere, say challenge on your turn. "
    "The last player must then spell a longer word that uses them. If they can, you lose. If not, they do."
)
SEATS = (
    "Tell me if someone joins, is leaving or is back, or who are a team. "
    "Or say skip, swap or rename, with names."
)
RULES = (
    "Before a game, say things like: switch to superghost, fixed rounds, use the common words, "
    "first to three, children are playing, Dad starts with G, or Mia gets three hints."
)
KIND_WORDS = ("Good try, {name}.", "Never mind, {name}.", "Bad luck, {name}.")
ENDS = {End.FRONT: "in front", End.BACK: "at the end"}

# Of the laptop's own parts.
GATED = (
    "The microphone gives pure silence at times. If it is not muted, that is its noise suppression, "
    "and I may hear better with that off."
)
TOO_LONG = "A line of over {:,} bytes was refused. Type one move or command on a line."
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


_FOR_A_TEAM = {
    "loses, and has": "lose, and have",
    "is": "are",
    "has": "have",
    "was": "were",
    **{f"{verb}s": verb for verb in ("get", "start", "win", "join", "concede", "surrender", "challenge")},
}


def agreeing(text: str, names: Iterable[str]) -> str:
    """The sentences are written for one player. "Ann and Ben starts" becomes "Ann and Ben start"."""
    for team in (name for name in map(Name, names) if name in text and len(name.members) > 1):
        verbs = rf"(?<={re.escape(team)} )({'|'.join(_FOR_A_TEAM)})\b"
        text = re.sub(verbs, lambda verb: _FOR_A_TEAM[verb[0]], text)
    return text


def in_words(count: int) -> str:
    return ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")[count]


def counted(count: int, thing: str) -> str:
    return f"{count or 'no'} {thing}{'' if count == 1 else 's'}"
