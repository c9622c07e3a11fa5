"""What a ban on some words covers."""

from collections.abc import Sequence
from dataclasses import replace

from recipe_search.food.lexicon import Food, load_lexicon
from recipe_search.food.names import respelt
from recipe_search.query.phrases import listed_phrases, phrases, query_table
from recipe_search.query.sentence import Sentence
from recipe_search.query.understood import Exclusion
from recipe_search.text.english import is_english
from recipe_search.text.words import key

_SHORT_WORD, _LONG_WORD = 4, 6


def exclusion(words: str) -> Exclusion:
    """The exclusion of one thing, named in lower case."""
    find = load_lexicon().find
    group = query_table("bans")["groups"].get(words, {})
    names = group.get("families") or phrases().wider.get(words) or [words]
    families, sparing = (
        (f.name for f in map(find, listed) if f) for listed in (names, group.get("sparing", ()))
    )
    return Exclusion(words, tuple(families), sparing=tuple(sparing))


def in_context(item: Exclusion, wanted: Sequence[Food], sentence: Sentence, allergy: bool) -> Exclusion:
    """The exclusion as the rest of the query shows it to be meant: of one part, or of a whole family."""
    if not item.families and (meant := _misspelt_food(item.words)):
        # A slip that recipes make too escapes the speller, so both spellings are kept out.
        item = replace(item, families=(meant.name,), in_lines=item.words)
    if part := _part_of_wanted(item, wanted):
        words = (
            ""
            if part.name in (food.name.split()[0] for food in wanted)
            else part.name.replace("canned", "can").replace(" of ", " ")
        )
        return replace(item, families=(part.name,), in_lines=words)
    if len(item.families) != 1 or (not allergy and _is_lacking(sentence)):
        return item
    food = load_lexicon().foods[item.families[0]]
    family = _wider_family(food, allergy)
    # An allergy to milk is one to cheese too, whatever the dish is called.
    is_wanted = any(family in other.lineage for other in wanted) and not (allergy and family == "dairy")
    if family is None or family == food.name or is_wanted:
        return item
    if sentence.offer(f"only:{item.words}", f"Rule out only {item.words}"):
        return item
    return replace(item, families=(family,), widened=family)


def _misspelt_food(words: str) -> Food | None:
    """The food that a banned word is a slip for. A real word must be long: "unions", but not "heat"."""
    lexicon = load_lexicon()
    if not is_english(words) and (meant := lexicon.by_keys.get(respelt(words.split()))):
        return meant
    if len(words) < (_LONG_WORD if is_english(words) else _SHORT_WORD):
        return None
    typed = key(words)
    usual = (" ".join(name) for name in sorted(phrases().often_avoided))
    near = (n for n in usual if len(n) == len(typed) and sum(map(str.__ne__, n, typed)) == 1)
    return lexicon.by_keys.get(tuple(next(near, "").split()))


def _wider_family(food: Food, allergy: bool) -> str | None:
    table = query_table("bans")
    if allergy and (family := next((f for f in table["scope"]["allergens"] if f in food.lineage), None)):
        return family
    return table["cautious"].get(food.name)


def _is_lacking(sentence: Sentence) -> bool:
    lacking = listed_phrases("bans", "scope", "lacking")
    return any(sentence.keys[at : at + size] in lacking for at in range(len(sentence)) for size in (1, 2))


def _part_of_wanted(item: Exclusion, wanted: Sequence[Food]) -> Food | None:
    """The egg white of "egg yolks, no whites", or the canned tomato of "fresh tomatoes, not tinned"."""
    lexicon = load_lexicon()
    if (
        item.families
        and item.words != "mince"
        and not (
            lexicon.foods[item.families[0]].vague
            or key(item.words) in query_table("wishes")["parts"]["words"].split()
        )
    ):
        return None
    word = query_table("wishes")["parts"]["same"].get(key(item.words), item.words)
    for food in wanted:
        for whole in (food.name, food.name.split()[0]):
            for name in (f"{whole} {word}", f"{word} {whole}", f"{word} of {whole}"):
                if part := lexicon.find(name):
                    return part
        if word == "flesh" and (part := lexicon.find(food.name.split()[0])):
            return part
    return None
