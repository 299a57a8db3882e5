"""The referee's wording. It speaks a hundred times a game, so every line is short."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass

from ghost_voice.referee.announcements import Line, Spelled, Verbosity
from ghost_voice.referee.intents import Letter
from ghost_voice.rules import GHOST, End, Game, Outcome, Reason, Variant

HOW_TO_PLAY: Line = (
    "Take turns adding one letter, and try not to finish a word of four letters or more. For practice: ",
    Spelled("CAR"),
    " is safe, as car has only three. Whoever adds ",
    Spelled("D"),
    " has made card, and loses, even with cardinal in mind. "
    "If you think the letters lead nowhere, say challenge on your turn. "
    "The last player must then spell a longer word that uses them. If they can, you lose. If not, they do. ",
)
_ENDS = {End.FRONT: "in front", End.BACK: "at the end"}
_DEFENCE_FITS = {Variant.GHOST: "starts with", Variant.SUPERGHOST: "contains"}


def listed(items: Sequence[str], joint: str = "and") -> str:
    return items[0] if len(items) == 1 else f"{', '.join(items[:-1])} {joint} {items[-1]}"


def newest_place(game: Game) -> int:
    before = game.moves[-2].fragment if len(game.moves) > 1 else ""
    return len(before) if game.fragment.startswith(before) else 0


@dataclass(frozen=True)
class Wording:
    nato: Mapping[str, str]
    letter_names: Collection[str] = ()  # players whose names sound like letters
    verbosity: Verbosity = Verbosity.NORMAL

    def opening(self, game: Game, list_name: str, resumed: bool) -> Line:
        house = game.house
        rounds = f", {house.rounds} rounds" if house.rounds else ""
        calls = " Say word when someone completes one." if house.table_calls else ""
        title = f"{house.variant.capitalize()}{rounds}, with the {list_name} word list.{calls} "
        if resumed:
            return ("Welcome back. ", title, *self.standings(game), " ", *self.position(game))
        hint = "" if self.verbosity is Verbosity.BRIEF else "Say help at any time. "
        return (title, hint, f"{game.player}, say the first letter.")

    def whose_turn(self, game: Game) -> str:
        name = game.player
        if name in self.letter_names:
            return f"Over to {name}."
        return f"{name}." if self.verbosity is Verbosity.BRIEF else f"{name}'s turn."

    def readback(self, game: Game) -> Line:
        place = newest_place(game)
        if game.house.variant is Variant.GHOST or len(game.fragment) == 1:
            return (Spelled(game.fragment, place), ". ", self.whose_turn(game))
        end = _ENDS[End.BACK if place else End.FRONT]
        return (Spelled(game.fragment[place], 0), f" {end}. ", *self.position(game))

    def position(self, game: Game) -> Line:
        """Where the game stands, for anyone who lost track."""
        if game.over:
            return (self.result(game),)
        if game.challenged:
            fits = _DEFENCE_FITS[game.house.variant]
            return (f"{game.player}, spell a longer word that {fits} ", Spelled(game.fragment), ".")
        if game.fragment:
            return (Spelled(game.fragment), ". ", self.whose_turn(game))
        return (f"{game.player}, start a new word.",)

    def challenge(self, game: Game) -> Line:
        return (f"{game.house.players[game.turn]} challenges {game.player}. ", *self.position(game))

    def verdict(self, game: Game) -> Line:
        outcome = game.outcomes[-1]
        name, lost = game.house.players[outcome.loser], game.losses[outcome.loser]
        tally: Line = (f" {name} loses the round, and has ", *_tally(lost), ". ")
        out = f"{name} is out. " if outcome.loser not in game.active else ""
        count = ""
        if not game.over and game.house.rounds:
            count = f"Round {len(game.outcomes) + 1} of {game.house.rounds}. "
        scores = (*self.standings(game), " ") if self.verbosity is Verbosity.FULL else ()
        return (
            *_reason(outcome, name, game.house.variant),
            *tally,
            out,
            *scores,
            count,
            *self.position(game),
        )

    def standings(self, game: Game) -> Line:
        if not game.outcomes:
            return ("No losses yet.",)
        line: list[str | Spelled] = []
        for seat, (name, lost) in enumerate(zip(game.house.players, game.losses, strict=True)):
            line += [f"{name} has ", *_tally(lost)] if seat in game.active else [f"{name} is out"]
            line.append(". ")
        return (*line[:-1], ".")

    def result(self, game: Game) -> str:
        verb = "wins the game" if len(game.winners) == 1 else "share the win"
        return f"{listed(game.winners)} {verb}! Say play again, or quit."

    def which_letter(self, options: Sequence[Letter]) -> str:
        ends_differ = len({option.end for option in options}) > 1
        words = [
            self.nato[option.letter] + (f" {_ENDS[option.end]}" if ends_differ and option.end else "")
            for option in options
        ]
        if len(words) == 1:
            return f"Was that {words[0]}?"
        return f"{', '.join(words[:-1])}, or {words[-1]}?".capitalize()

    def help(self, game: Game) -> str:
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

    def how_to_play(self, game: Game) -> Line:
        ends = (
            "In Superghost, a letter may go at either end. "
            if game.house.variant is Variant.SUPERGHOST
            else ""
        )
        finish = f"The fewest losses in {game.house.rounds} rounds wins. "
        if not game.house.rounds:
            finish = "Each loss earns a letter of ghost. Five, and you are out. "
        return (*HOW_TO_PLAY, ends, finish, *self.position(game))


def _tally(lost: int) -> Line:
    if lost > len(GHOST):
        return (f"{lost} losses",)
    return (Spelled(GHOST[:lost]),) if lost else ("no letters",)


def _reason(outcome: Outcome, loser: str, variant: Variant) -> Line:
    word, fragment = outcome.word, Spelled(outcome.fragment)
    match outcome.reason:
        case Reason.COMPLETED:
            return (fragment, f" spells {word.lower()}.")
        case Reason.DEFENDED:
            return (f"{word.capitalize()} is a word.",)
        case Reason.NOT_A_WORD:
            return (Spelled(word), " is not an allowed word.")
        case Reason.LACKS_FRAGMENT:
            lacks = "start with" if variant is Variant.GHOST else "contain"
            return (Spelled(word), f" does not {lacks} ", fragment, ".")
        case Reason.TOO_SHORT:
            why = "is no longer than the fragment" if word == outcome.fragment else "has under four letters"
            return (Spelled(word), f" {why}.")
        case Reason.CONCEDED:
            return (f"{loser} concedes on ", fragment, ".")
        case Reason.SURRENDERED:
            return (f"{loser} surrenders.",)
