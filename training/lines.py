"""What the synthetic players say: wordings drawn from grammars/, spelled words and table talk."""

import random
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from ghost_voice import lexicon
from ghost_voice.hearing.recognize.letter_head import KEYWORDS
from ghost_voice.language.changes import table_wordings
from ghost_voice.language.phrases import NUMBERS, phrases, table
from ghost_voice.language.templates import Words, expand
from ghost_voice.referee.expectation import Stage
from ghost_voice.referee.intents import ANSWERS, EVERYDAY, Command
from ghost_voice.rules import ALPHABET, GHOST


@dataclass(frozen=True)
class Line:
    kind: str
    text: str  # a capital is a letter's name, and the pronoun is "i"
    meaning: str = ""


@cache
def everyday_words() -> list[str]:
    return [word for word in lexicon.shipped("common").words if len(word) <= 8]


@cache
def _by_template(file: str, *keys: str) -> list[list[Words]]:
    entry = table(file)
    for key in keys:
        entry = entry[key]
    return [expand([template], table("parts")["parts"]) for template in entry["say"]]


def _wording(rng: random.Random, file: str, *keys: str, filling: str = "", skip: int = 0) -> str:
    """Every template is as likely, and within it the shorter wordings likelier."""
    wordings = rng.choice(_by_template(file, *keys)[skip:])
    words = rng.choices(wordings, [3.0 ** -len(each) for each in wordings])[0]
    return " ".join(filling if word.startswith("{") else word for word in words)


def _dressed(rng: random.Random, text: str, share: float = 0.3) -> str:
    names = list(phrases().first_names)
    if rng.random() < share:
        usual = rng.choice(
            ["um", "uh", "hmm", "okay", "oh", "well", "right", "wait", "so", rng.choice(names)]
        )
        text = f"{usual if rng.random() < 0.7 else _wording(rng, 'parts', 'before')}, {text}"
    if rng.random() < share * 0.7:
        usual = rng.choice(["please", "i think", "then", "i guess", rng.choice(names)])
        text = f"{text}, {usual if rng.random() < 0.7 else _wording(rng, 'parts', 'after')}"
    return text + rng.choice("....!?")


def _with_example(rng: random.Random, letter: str) -> str:
    words = [word.lower() for word in everyday_words() if word[0] == letter]
    usual = [*phrases().letters[letter].examples, phrases().nato[letter]]
    word = rng.choice(words if words and rng.random() < 0.65 else usual)
    return f"{letter} {rng.choice(['as in', 'as in', 'as in', 'for', 'for', 'like'])} {word}"


def _spelled(letters: str, rng: random.Random) -> str:
    return rng.choice([", ", ", ", " "]).join(letters)


def letter(rng: random.Random) -> Line:
    name = rng.choice(ALPHABET)
    return Line("letter", name + rng.choice("..!?"), name)


def nato(rng: random.Random) -> Line:
    name = rng.choice(ALPHABET)
    return Line("nato", phrases().nato[name] + rng.choice("..!"), name)


def phrase(rng: random.Random) -> Line:
    name, way = rng.choice(ALPHABET), rng.random()
    if way < 0.25:
        return Line("phrase", _dressed(rng, _with_example(rng, name), 0.1), name)
    if way < 0.45:
        while len(text := _dressed(rng, name, 0.6)) == len("A."):
            pass
        return Line("phrase", text, name)
    said = rng.choices([name, phrases().nato[name], _with_example(rng, name)], [10, 1, 1])[0]
    return Line("phrase", _dressed(rng, _wording(rng, "moves", "move", filling=said, skip=1)), name)


def correction(rng: random.Random) -> Line:
    name = rng.choice(ALPHABET)
    said = rng.choices([name, phrases().nato[name], _with_example(rng, name)], [6, 1, 1])[0]
    text = f"no, {said}" if rng.random() < 0.5 else _wording(rng, "moves", "correction", filling=said)
    return Line("correction", _dressed(rng, text, 0.1), name)


def command(rng: random.Random) -> Line:
    meant = rng.choice(
        rng.choice([list(Command), list(Command), list(EVERYDAY), list(EVERYDAY), list(ANSWERS)])
    )
    if rng.random() < 0.3:
        return Line("command", phrases().usual_wording(meant) + rng.choice(".!"), meant)
    return Line("command", _dressed(rng, _wording(rng, "commands", meant), 0.2), meant)


def spelled(rng: random.Random) -> Line:
    letters = rng.choice(everyday_words())[: rng.randint(2, 5)]
    if rng.random() < 0.25:
        letters = letters[:-1] + rng.choice(ALPHABET)
    ending = f", {rng.choice(['um', 'hmm', 'uh'])}" if rng.random() < 0.15 else ""
    return Line("musing" if ending else "spelled", f"{_spelled(letters, rng)}{ending}.", letters)


def end(rng: random.Random) -> Line:
    name, side = rng.choice(ALPHABET), rng.choice([Command.FRONT, Command.BACK])
    where = phrases().usual_wording(side) if rng.random() < 0.6 else _wording(rng, "commands", side)
    return Line("end", f"{name} {where}.", f"{name} {side}")


def defence(rng: random.Random) -> Line:
    """One in five is misspelled, so that the word does not always win."""
    word = letters = rng.choice(everyday_words())
    if rng.random() < 0.2:
        place = rng.randrange(3, len(word))
        letters = word[:place] + rng.choice([*ALPHABET, *"AEIOU" * 3, *[""] * 6]) + word[place + 1 :]
    spelling, name = _spelled(letters, rng), word.lower()
    named = _wording(rng, "moves", "naming", filling=name)
    ways = {
        f"{name}. {spelling}.": 3,
        f"{name}, {spelling}.": 2,
        f"{spelling}. {name}.": 3,
        f"{named}. {spelling}.": 3,
        f"{spelling}.": 3,
        f"{spelling}, done.": 1,
        f"{', '.join(phrases().nato[each] for each in letters[:5])}.": 0.5 if len(letters) <= 5 else 0,
    }
    return Line("defence", rng.choices(list(ways), list(ways.values()))[0], letters)


def named(rng: random.Random) -> Line:
    word = rng.choice(everyday_words())
    text = _wording(rng, "moves", "naming", filling=word.lower()) if rng.random() < 0.5 else word.lower()
    return Line("named", f"{text}.", word)


def choice(rng: random.Random) -> Line:
    stage = rng.choice([Stage.COUNT, Stage.NAME, Stage.NAME, Stage.LEVEL, Stage.VARIANT])
    if stage is Stage.COUNT and rng.random() < 0.8:
        place = rng.randrange(len(NUMBERS))
        text, value = _wording(rng, "setup", "count", "number", filling=NUMBERS[place]), str(place + 1)
    elif stage is Stage.NAME and rng.random() < 0.8:
        names = rng.sample(list(phrases().first_names), rng.choice([1, 1, 1, 1, 2, 3]))
        listed = " and ".join(filter(None, [", ".join(names[:-1]), names[-1]]))
        text, value = _wording(rng, "setup", "name", "names", filling=listed), ", ".join(names).title()
    else:
        words, value = rng.choice([each for each in phrases().choices[stage].items() if len(each[0]) <= 3])
        text = " ".join(words)
    return Line("choice", f"{text}.", f"{stage.name} {value}")


def unusual(rng: random.Random) -> Line:
    """Meant for the referee, in words that no template has."""
    name = rng.choice(ALPHABET)
    ways = ["gotta be {}", "pop in {}", "{} from me", "plus {}", "then comes {}", "{} goes next", "surely {}"]
    return Line("phrase", rng.choice(ways).format(name) + ".", name)


@cache
def _remarks() -> list[str]:
    lines = Path(__file__).with_name("remarks.txt").read_text(encoding="utf-8").splitlines()
    return [line for line in lines if not line.startswith("#")]


def aside(rng: random.Random) -> Line:
    text = rng.choice(_remarks())
    if sum(map(str.isupper, text)) == 1:
        text = "".join(rng.choice(ALPHABET) if each.isupper() else each for each in text)
    return Line("aside", text)


def cries() -> list[Line]:
    """Remarks that sound just like a filler and a letter, or two letters."""
    starts, ends = (
        ("oh", "hey", "well", "so", "okay", "i", "ah"),
        ("you", "why", "see", "gee", "oh", "no", "okay"),
    )
    return [Line("cry", f"{start}{'' if start == 'i' else ','} {end}!") for start in starts for end in ends]


def keywords() -> list[Line]:
    """The commands that the letter head spots, as they are most often said."""
    lines = [Line("command", f"{word}.", word) for word in KEYWORDS]
    return lines + [Line("command", f"i {word}.", word) for word in ("challenge", "concede")]


def request(rng: random.Random) -> Line:
    """A change to the table, or a word to define. Its meaning is who is playing."""
    entries, known = table("table"), table_wordings()
    player, other, new = rng.sample(list(phrases().first_names), 3)
    fillings = {slot: " ".join(rng.choice(list(words))) for slot, words in known.values.items()}
    fillings |= {
        "player": player,
        "other": other,
        "name": new,
        "ghost": ", ".join(GHOST[: rng.randint(1, 3)]),
    }
    fillings["word"] = rng.choice(everyday_words()).lower()
    templates = rng.choice(
        [*entries["change"], *entries["change"][1:3], entries["define"], entries["define"]]
    )["say"]
    wordings = expand([rng.choice([templates[0], rng.choice(templates)])], known.parts)
    text = " ".join(rng.choices(wordings, [5.0 ** -len(each) for each in wordings])[0]).format(**fillings)
    return Line("request", f"{text}.", f"{player} {other}".title())


def word(rng: random.Random) -> Line:
    short = [word for word in phrases().decoys if len(word) <= 4 and (word,) not in phrases().commands]
    return Line("word", rng.choice(short) + rng.choice("..!?"))


# How many lines of each kind, of every hundred. The corpus has lone letters already.
_SHARES: dict[Callable[[random.Random], Line], int] = {
    phrase: 20, aside: 24, command: 14, defence: 8, spelled: 6, nato: 6, correction: 4,
    word: 5, letter: 4, choice: 4, named: 2, end: 2, unusual: 1,
}  # fmt: skip


def draw(seed: str, count: int) -> Iterator[Line]:
    """Each line has its own seed, so that a change to one kind leaves the others' sound in the cache."""
    kinds = [kind for kind, share in _SHARES.items() for _ in range(share)]
    random.Random(0).shuffle(kinds)
    for number in range(count):
        yield kinds[number % len(kinds)](random.Random(f"{seed} {number}"))
