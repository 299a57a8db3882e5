"""Answers to questions about the rules, from those that are in force."""

from ghost_voice.referee.catalogue.sentences import counted, in_words
from ghost_voice.referee.events import RuleAsked
from ghost_voice.referee.intents import Command
from ghost_voice.referee.lineup import EVERYDAY_LIST, LARGER_LISTS
from ghost_voice.referee.states import Answers
from ghost_voice.rules import CHILDRENS_HINTS, Audience, Finish, Game, HouseRules, Variant

Rules = HouseRules | Answers  # as agreed, or so far at set-up


def answer(asked: RuleAsked, rules: Rules, game: Game | None) -> str:
    list_name = (isinstance(rules, Answers) and rules.dictionary) or asked.list_name
    match asked.question:
        case Command.PLURALS:
            return "Plurals and other forms count if they are in the word list" + (
                "." if asked.own_words else ", and the usual ones are."
            )
        case Command.NAMES:
            own = ", or on your own list" if asked.own_words else ""
            return f"Names do not count, unless they are also ordinary words{own}."
        case Command.WORD_LENGTH:
            return f"Only words of {in_words(rules.min_length)} letters or more count."
        case Command.ODD_WORDS:
            return (
                "No abbreviations, hyphens or apostrophes. "
                f"Slang and borrowed words count if they are in the {list_name} list."
            )
        case Command.RUDE_WORDS:
            manners = "I never say a slur" if rules.audience is Audience.ADULTS else "I will not say them"
            return f"Rude words count if they are in the word list, but {manners}."
        case Command.WHICH_LIST:
            added = (
                ", with your own words added"
                if asked.own_words and list_name in (EVERYDAY_LIST, *LARGER_LISTS)
                else ""
            )
            return f"We are using the {list_name} word list{added}."
        case Command.ROUNDS_LEFT:
            return _rounds_left(rules, game)
        case Command.WINNING:
            return how_to_win(rules, game)
        case Command.SUPERGHOST:
            now = {None: "", Variant.GHOST: " This game is Ghost.", Variant.SUPERGHOST: " That is this game."}
            return (
                "In Superghost, a letter may go at either end, and a defence need only contain the fragment."
                f"{now[rules.variant]}"
            )
        case Command.BLUFFING:
            return "Bluffing is allowed, but if you are challenged and have no word, you lose the round."
        case Command.CHALLENGING:
            fits = "contains" if rules.variant is Variant.SUPERGHOST else "starts with"
            return (
                f"On your turn, say challenge. The last player must spell a longer word "
                f"that {fits} the fragment. If they can, you lose. If not, they do."
            )
        case Command.HINTS_LEFT if game and not game.over and game.hints(game.speaker):
            return f"{game.player} has {counted(asked.hints_left, 'hint')} left."
        case Command.HINTS_LEFT if rules.audience is Audience.CHILDREN and not game:
            return f"Everyone gets {counted(CHILDRENS_HINTS, 'hint')} in a game."
        case Command.HINTS_LEFT:
            return "Hints are for players who were given some. Say, for example: Mia gets three hints."
    return "There is no time limit."


def how_to_win(rules: Rules, game: Game | None) -> str:
    if rules.finish is Finish.FIXED:
        rounds = f"{game.rounds} rounds" if game else "two rounds for each player"
        return f"The fewest losses in {rounds} wins."
    limit = in_words(rules.limit).capitalize()
    return f"Each loss earns a letter of ghost. {limit}, and you are out. The last one in wins."


def _rounds_left(rules: Rules, game: Game | None) -> str:
    if game and game.over:
        return "No rounds are left: the game is over."
    if game and game.rounds:
        left = game.rounds - len(game.outcomes)
        return f"{counted(left, 'round')} left of {game.rounds}, counting this one."
    if rules.finish is Finish.FIXED:
        return "There will be two rounds for each player."
    now = f"This is round {len(game.outcomes) + 1}. " if game else ""
    losses = "one loss puts" if rules.limit == 1 else f"{in_words(rules.limit)} losses put"
    return f"{now}The rounds go on until one player is left: {losses} you out."
