"""Finding the meat or fish that a step puts into a dish although the ingredient list lacks it."""

import re
import string
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache

from recipe_search.food.diets import flesh, qualifiers
from recipe_search.food.lexicon import Food, load_lexicon
from recipe_search.food.lines import Line, Mention, read_line
from recipe_search.food.words import TOKEN, key_set, keys
from recipe_search.recipe import Recipe, fold

_SENTENCE_END = re.compile(r"(?<=[.!?;])\s+(?=[^\sa-z])|(?<=[a-z]{4}[.!?;])\s+|(?<=[a-z]{3}\.)(?=[A-Z])|\n")

_SPACES = bytes.maketrans(string.punctuation.encode(), b" " * len(string.punctuation))
ADDING_VERBS = key_set(
    "add adding added stir mix fold pour tip toss throw drop put place lay layer arrange top topped sprinkle "
    "scatter crumble garnish finish season drizzle splash dot fry frying fried saute brown sear cook heat "
    "melt render dissolve soak bloom soften whisk beat blend combine simmer boil poach grill roast bake "
    "sweat grease brush baste wrap stuff fill cover chop dice slice shred grate rub deglaze moisten spread "
    "use using warm crisp thread drape work knead mash dress thin loosen need"
)
_TALK = re.compile(
    r"\b(serv(e|es|ed|ing)\b(?! (dish|bowl|plate|platter))|accompan|alongside|(go|goes|went) (\w+ )?with|pair(s|ed)?\b"
    r"|(great|good|delicious|lovely|perfect|excellent|nice|wonderful|ideal|tasty|best|fantastic) (\w+ )?(on|with|for|over|in|as)\b"
    r"|enjoy|(eat|have|try|love) (it|them|this|these)|use (it |them |this )?(as|on|for|to|with|in|over)\b|leftover"
    r"|(?<!you )(?<!you'd )like\b|resembl|similar|(size|shape|texture|consistency|colou?r|look|taste|flavou?r) of"
    r"|as (you|if|for|with|a|an)\b|in (the )?place of|replac|mimic|imitat|marinat|variation|recipe|(?<!\w )(note|tip)s?:)",
    re.IGNORECASE,
)
_RECEIVES = key_set("on onto over to into for around under beside of")
_FORMS = ("sauce", "marinade", "dressing", "seasoning", "condiment", "glaze", "batter", "dip", "spice")
_FORM_WORDS = key_set("rub brine marinade mop coating breading stuffing butter cure blend mix paste baste")
_NOT_EATEN = key_set(
    "thermometer slice mallet grinder baster tenderizer tenderiser pounder fork knife tin pan kettle press "
    "shape shaped mould mold cutter skewer ear eye head tail face body setting"
)
_QUOTES = "\"“”'‘’"
_LONGEST_SENTENCE = 1_000


def added_in_steps(recipe: Recipe, lines: Sequence[Line]) -> list[Line]:
    """The sentences that add unlisted meat or fish, each with only those mentions and their alternatives.

    `lines` are the recipe's ingredient lines, already read.
    """
    if not _worth_reading(" ".join(recipe.steps)):
        return []
    listed = [mention for line in lines for mention in line.mentions]
    if any(_is_flesh(m) and not m.optional and not m.choice for m in listed):
        return []
    dish = _Dish(recipe, listed)
    found = []
    for sentence in dict.fromkeys(filter(_worth_reading, sentences(recipe.steps))):
        line = read_line(sentence)
        added = list(_added(line, dish))
        choices = {mention.choice for mention in added} - {0}
        if added:
            kept = tuple(m for m in line.mentions if m in added or m.choice in choices)
            found.append(replace(line, mentions=kept, unknown=()))
    return found


def sentences(paragraphs: Sequence[str]) -> Iterator[str]:
    """Each sentence as it was written. One that never ends is cut into pieces."""
    for paragraph in paragraphs:
        for sentence in _SENTENCE_END.split(paragraph):
            for piece in re.findall(rf"\S.{{0,{_LONGEST_SENTENCE}}}(?=\s|$)|\S+", sentence):
                yield piece.strip()


def before_talk(sentence: str) -> str:
    """The sentence up to where it turns to serving suggestions or likenesses."""
    return sentence[: talk.start()] if (talk := _TALK.search(sentence)) else sentence


class _Dish:
    """What the title and the ingredient list say about the names that the steps will use."""

    def __init__(self, recipe: Recipe, listed: list[Mention]) -> None:
        lexicon, self._title = load_lexicon(), keys(recipe.name)
        self._words = frozenset(keys(" ".join(recipe.ingredients)))
        self._families = frozenset[str]().union(*(mention.food.lineage for mention in listed))
        self._imitates = (
            "meat substitute" in self._families
            or any(mention.free_of >= flesh() for mention in listed)
            or any(qualifiers().get(self._title[at : at + n], frozenset()) >= flesh()
                   for at in range(len(self._title)) for n in (1, 2))
            or any(mark in recipe.name for mark in '"“')
        )  # fmt: skip
        heads = [self._title[at - 1] for at, word in enumerate(self._title) if at and word in ("for", "(")]
        self.goes_on_meat = any(
            head in _FORM_WORDS or ((food := lexicon.by_keys.get((head,))) and food.lineage & set(_FORMS))
            for head in (*heads, *self._title[-1:])
        )
        """A marinade, rub or sauce, whose steps go on to say how to use it."""

    def accounts_for(self, food: Food, written: tuple[str, ...]) -> bool:
        """Whether a step's word is only its name for something in the list, or for the dish itself."""
        if food.name in self._families or self._words.issuperset(written):
            return True
        titled = not set(written).isdisjoint(self._title)
        if not load_lexicon().contents(food).has & flesh():
            return titled or food.vague or "prepared food" in food.lineage
        generic = len(written) == 1 and bool(food.yields_to) and "cured meat" not in food.lineage
        meaty = not self._families.isdisjoint(("meat substitute", "soy", "mushroom", "legume", "coconut"))
        return generic or (titled and (self._imitates or meaty))


def _added(line: Line, dish: _Dish) -> Iterator[Mention]:
    word_keys, said = keys(line.text), len(TOKEN.findall(before_talk(line.text)))
    lexicon = load_lexicon()
    for mention in line.mentions:
        certain = _is_flesh(mention)
        if mention.start >= said or not (certain or mention.contents.may & flesh()):
            continue
        written, before = word_keys[mention.start : mention.end], word_keys[: mention.start]
        after = word_keys[mention.end : mention.end + 1]
        if not lexicon.known.issuperset(written) or dish.accounts_for(mention.food, written):
            continue
        start, end = line.span(mention)
        quoted = start > 0 and line.text[start - 1] in _QUOTES
        if quoted or (_NOT_EATEN.intersection(after) and line.text[end:][:7] != " slices"):
            continue
        measured = not lexicon.measures.isdisjoint(before[-4:])
        lead = next((w for w in reversed(before) if w in _RECEIVES or w not in _skipped()), "")
        receives = (
            lead in _RECEIVES and not measured and before[-2:] not in (("pour", "over"), ("scatter", "over"))
        )
        if not ADDING_VERBS.isdisjoint(before) and (
            measured or (certain and not receives and not dish.goes_on_meat)
        ):
            yield mention


def _is_flesh(mention: Mention) -> bool:
    return not mention.contents.has.isdisjoint(flesh())


@cache
def _skipped() -> frozenset[str]:
    """Words that may stand between a preposition and its food: "over your grilled steak or fish"."""
    lexicon = load_lexicon()
    meats = {name[0] for name, food in lexicon.by_keys.items() if len(name) == 1 and food.lineage & flesh()}
    return lexicon.descriptors | meats | key_set("the a an your some any favourite favorite , or")


def _worth_reading(text: str) -> bool:
    return not _telltales().isdisjoint(fold(text).encode().translate(_SPACES).split())


@cache
def _telltales() -> frozenset[bytes]:
    """One word from every name of an animal food, so that most recipes need no closer reading."""
    lexicon = load_lexicon()
    suspects = {
        food.name
        for food in lexicon.foods.values()
        if (found := lexicon.contents(food)).has & flesh() or (found.may & flesh() and not food.vague)
    }
    names = [
        fold(spelling).encode().translate(_SPACES).decode().split()
        for name in suspects
        for spelling in (name, *lexicon.foods[name].aka)
    ]
    rarity = {word: place for place, word in enumerate(lexicon.food_words)}
    words = {name[0] for name in names if len(name) == 1}
    words |= {
        max(
            name,
            key=lambda word: (
                keys(word)[:1] and keys(word)[0] not in lexicon.plain or False,
                rarity.get(word, 0),
            ),
        )
        for name in names
        if words.isdisjoint(name)
    }
    return frozenset(form.encode() for w in words for form in (w, f"{w}s", f"{w}es", f"{w[:-1]}ies"))
