"""The tagger's examples: queries written one by one, and others generated from frames."""

import random
import re
import tomllib
from pathlib import Path
from typing import NamedTuple

from recipe_search.query.bans.tagger import BANNED, NEITHER, WANTED, Reading, reading
from recipe_search.query.quantities import take_minutes
from recipe_search.query.typed import Typed
from recipe_search.query.wording import plain_sentence

FOLDER = Path(__file__).parent.parent / "cases" / "food-roles"
UNLABELLED = -100

_MARKED = re.compile(r"(\[.*?\]|\{.*?\})")
_LISTS = ("{}",) * 8 + (
    "{} or {}",
    "{} and {}",
    "{} and {}",
    "{}, {}",
    "{} {}",
    "{}/{}",
    "{}, {} or {}",
    "{}, {} and {}",
    "{}, {}, {}",
    "{} {} {}",
)


class Example(NamedTuple):
    """A query as the tagger reads it, with a label for each word of a food."""

    read: Reading
    labels: list[int]


def written_queries() -> list[str]:
    """Every written query, with its banned foods in [brackets] and those that are neither in {braces}."""
    files = sorted(FOLDER.glob("*.txt"))
    return [line for path in files for line in path.read_text(encoding="utf-8").splitlines() if line]


def unmarked(marked: str) -> str:
    return re.sub(r"[\[\]{}]", "", marked)


def example(marked: str) -> Example:
    """A marked query, rewritten as search would rewrite it."""
    labels: list[int] = []
    for part in _MARKED.split(marked):
        labels += [{"[": BANNED, "{": NEITHER}.get(part[:1], WANTED)] * len(Typed(part).words)
    typed = Typed(unmarked(marked))
    labels += [WANTED] * len(typed.words)
    take_minutes(typed)
    sentence, _ = plain_sentence(typed)
    read = reading(sentence)
    return Example(
        read,
        [
            max(labels[place] for place in origins) if token.startswith("<") and origins else UNLABELLED
            for token, origins in zip(read.tokens, sentence.origins, strict=True)
        ],
    )


def generated_queries(count: int, written: list[str], chance: random.Random) -> list[str]:
    """Marked queries: a third from frames, and the rest that vary or extend the written ones."""
    frames = tomllib.loads((FOLDER / "frames.toml").read_text(encoding="utf-8"))
    slot = re.compile(rf"\$({'|'.join(frames)})(?![a-z])")

    def pick(name: str) -> str:
        return chance.choice(frames[name])

    def banned() -> str:
        return chance.choice(_LISTS).format(*(f"[{pick('food')}]" for _ in range(3)))

    def expand(text: str) -> str:
        while slot.search(text):
            text = slot.sub(lambda found: pick(found[1]), text)
        fillers = {"BAN": banned, "WANT": lambda: pick("wanted"), "OTHER": lambda: f"{{{pick('form')}}}"}
        return re.sub(r"BAN|WANT|OTHER|\|", lambda found: fillers.get(found[0], lambda: pick("join"))(), text)

    def varied() -> str:
        query = chance.choice(written)
        if query.count("[") == 1:
            query = re.sub(r"\[.*?\]", lambda _: banned(), query)
        head, comma, tail = query.rpartition(", ")
        if (comma and "[" in head and not _MARKED.search(tail) and chance.random() < 0.6) or (
            comma and "[" not in query and len(tail.split()) < 4 and chance.random() < 0.6
        ):
            query = chance.choice([f"{head}|$ask", f"$ask|{head}"])
        if chance.random() < 0.3:
            query = chance.choice(["{}. $aside", "$aside. {}", "{}. $ban", "$ban. {}", "{}, $praise"]).format(
                query
            )
        return re.sub(r"[,.;:?]", "", query) if chance.random() < 0.25 else query

    return [expand(varied() if number % 3 else pick("query")) for number in range(count)]
