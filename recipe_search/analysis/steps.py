"""Finding the meat or fish that a step puts into a dish although the ingredient list lacks it."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache

from recipe_search.food.diets import (
    flesh,
    food_list,
    is_doubtful,
    is_flesh,
    qualifiers,
    rules_out_flesh,
)
from recipe_search.food.lexicon import Food, load_lexicon
from recipe_search.food.lines.line import Line, Mention
from recipe_search.food.lines.read import read_line
from recipe_search.food.prose import ADDING_VERBS, ends_in_talk, sentences
from recipe_search.recipe import Recipe
from recipe_search.text.words import key_set, keys, words

_RECEIVES = key_set("on onto over to into for around under beside below above from")
_BEFORE_A_FOOD = key_set("the a an your some any of all favourite favorite , or")
_PUT_ON_MEAT = frozenset(
    {"sauce", "marinade", "dressing", "seasoning", "condiment", "glaze", "batter", "spice"}
)
_PUT_ON_MEAT_WORDS = key_set("rub brine mop coating breading stuffing cure blend mix paste baste")
_NOT_EATEN = key_set(
    "thermometer mallet grinder baster tenderizer tenderiser pounder fork knife tin pan kettle press fryer "
    "shape shaped mould mold cutter ear eye head face body mouth setting"
)
_PUTS_IN = ADDING_VERBS | key_set(
    "nestle return drain snip crown ladle cross slip slide tumble lower transfer submerge incorporate shave "
    "tear break squeeze reheat bury stud dredge skewer mince grind secret once want "
    "rendering browning searing sauteing sprinkled scattered"
)
_GOES_IN = (keys("goes in"), keys("go in"), keys("goes into"), keys("go into"))
_FISH_IN_ANOTHER_SENSE = re.compile(r"(?<!the )fish (?:it |them )?out\b|\w+ slice\b", re.IGNORECASE)
_FRIES = re.compile(
    r"(?:while|when|once) the \w+ (?:is |are |has |have )?(?:brown|golden|fr[iy]|crisp|sizzl|render)",
    re.IGNORECASE,
)
_HOLLOWS = key_set("scoop scrape")
_REACH = 7
_STREWN = key_set("scatter crumble sprinkle grate tear drape")
_ANY_MEAT = ("the meat", "the mince")


def added_in_steps(recipe: Recipe, lines: Sequence[Line]) -> list[Line]:
    """The sentences that add unlisted meat or fish, each with only those mentions and their alternatives.

    `lines` are the recipe's ingredient lines, already read. Where they have meat, the steps are not read.
    """
    listed = [mention for line in lines for mention in line.mentions]
    if any(is_flesh(m.food) and not (m.free_of or m.optional or m.choice) for m in listed):
        return []
    if not _worth_reading(" ".join(recipe.steps)):
        return []
    dish, found = _Dish(recipe, listed), []
    for sentence in dict.fromkeys(
        filter(_worth_reading, sentences(list(filter(_worth_reading, recipe.steps))))
    ):
        line = read_line(sentence)
        if added := list(_added(line, dish)):
            choices = {mention.choice for mention in added} - {0}
            others = [
                m for m in line.mentions if m.choice in choices and m not in added and not _is_suspect(m)
            ]
            found.append(replace(line, mentions=(*added, *others), unknown=()))
    return found


class _Dish:
    """What the title and the ingredient list say about the names that the steps will use."""

    def __init__(self, recipe: Recipe, listed: list[Mention]) -> None:
        title = self._title = keys(recipe.name)
        self._words = frozenset(keys(" ".join(recipe.ingredients)))
        self._families = frozenset[str]().union(*(mention.food.lineage for mention in listed))
        self._has_substitute = "meat substitute" in self._families or any(
            is_flesh(mention.food) and rules_out_flesh(mention.free_of) for mention in listed
        )
        claims = (qualifiers().get(title[at : at + n]) for at in range(len(title)) for n in (1, 2))
        self._imitates = (
            '"' in recipe.name or "“" in recipe.name or any(map(rules_out_flesh, filter(None, claims)))
        )
        heads = [title[at - 1] for at, word in enumerate(title) if at and word in ("for", "(")]
        self.goes_on_meat = any(map(_is_put_on_meat, (*heads, *title[-1:])))
        """A marinade, rub or sauce, whose steps go on to say how to use it."""
        self.keeps_liquid = (
            re.search("reserv|strain|drain", " ".join(recipe.steps), re.IGNORECASE) is not None
        )
        """Then "the stock" may be the dish's own cooking water."""

    def accounts_for(self, food: Food, written: tuple[str, ...]) -> bool:
        """Whether a step's word is only its name for something in the list, or for the dish itself."""
        if food.name in self._families or self._words.issuperset(written):
            return True
        is_bare_meat = len(written) == 1 and not food.lineage.isdisjoint(("meat", "fish"))
        is_its_form = written[0] == "meat" or (food.group == "protein" and written[-1] in self._words)
        if (is_bare_meat or is_its_form) and self._has_substitute:
            return True
        if set(written).isdisjoint(self._title) and not _is_general(food, written):
            return False
        is_animal = not food.lineage.isdisjoint(flesh())
        return (
            not is_animal
            or self._imitates
            or self.goes_on_meat
            or not self._families.isdisjoint(food_list("imitations", "families"))
        )


def _is_put_on_meat(word: str) -> bool:
    food = load_lexicon().by_keys.get((word,))
    return word in _PUT_ON_MEAT_WORDS or (food is not None and not food.lineage.isdisjoint(_PUT_ON_MEAT))


def _added(line: Line, dish: _Dish) -> Iterator[Mention]:
    word_keys = keys(line.text)
    for mention in filter(_is_suspect, line.mentions):
        food, written, before = (
            mention.food,
            word_keys[mention.start : mention.end],
            word_keys[: mention.start],
        )
        after = word_keys[mention.end : mention.end + 2]
        is_frying = len(before) == 2 and _FRIES.match(line.text) is not None
        if not (is_frying or _follows_a_verb(before) or after in _GOES_IN) or dish.accounts_for(
            food, written
        ):
            continue
        is_pulp = after[:1] == ("of",) or not _HOLLOWS.isdisjoint(before[-4:])
        is_named = " ".join((*before[-1:], *written)) in _ANY_MEAT and not is_pulp
        if _is_loose(food, written) and not is_named:
            continue
        if not is_frying and _is_no_ingredient(line, mention, word_keys):
            continue
        *earlier, lead = ["", "", *(word for word in before if not _is_passed_over(word))]
        is_target = lead in _RECEIVES and not (lead == "over" and earlier[-1] in _STREWN)
        # A stock, a fat or a little bacon goes into a sauce. A steak is what the sauce goes on.
        is_main = food.group == "protein" and food.lineage.isdisjoint(("cured meat", "anchovy"))
        is_solid = is_main or "cured meat" in food.lineage
        is_bought = (
            is_flesh(food) or "sauce" in food.lineage or (written == ("stock",) and not dish.keeps_liquid)
        )
        is_used_on = (is_solid and is_target) or (is_main and dish.goes_on_meat)
        if lead in load_lexicon().measures or (is_bought and not is_used_on):
            yield mention


def _follows_a_verb(before: tuple[str, ...]) -> bool:
    """Whether "add" or the like is near, with little between but other foods."""
    lexicon, distance = load_lexicon(), 0
    for word in reversed(before):
        if word in _PUTS_IN or distance > _REACH:
            return distance <= _REACH
        is_food = word in lexicon.longest or word in lexicon.measures or word in lexicon.descriptors
        distance += not (is_food or word in _BEFORE_A_FOOD or word == "and")
    return False


def _is_no_ingredient(line: Line, mention: Mention, word_keys: tuple[str, ...]) -> bool:
    """A tool ("fish slice"), a figure of speech (the "bacon", the rabbit's ears) or a verb ("dripping")."""
    start, end = line.span(mention)
    word, after = line.text[start:end].lower(), word_keys[mention.end : mention.end + 1]
    if (
        ends_in_talk(line.text[:start])
        or line.text[:start].endswith(tuple("\"“'‘"))
        or word.endswith(("'s", "’s"))
    ):
        return True
    if word in food_list("ordinary_words", "verbs") | food_list("ordinary_words", "others"):
        is_food = word in ("dripping", "mince") and word_keys[mention.start - 1] == "the"
        return not is_food and (word_keys[mention.start - 1] not in ("in", "of") or word.endswith("s"))
    return not _NOT_EATEN.isdisjoint(after) or _FISH_IN_ANOTHER_SENSE.match(line.text, start) is not None


def _is_suspect(mention: Mention) -> bool:
    contents = mention.contents
    return not (contents.has.isdisjoint(flesh()) and contents.may.isdisjoint(flesh()))


def _is_loose(food: Food, written: tuple[str, ...]) -> bool:
    """Steps say "steaks", "soup" and "gravy" of any dish. In prose, a near miss is no typo either."""
    lexicon = load_lexicon()
    if not lexicon.known.issuperset(written) or lexicon.plain.issuperset(written):
        return True
    if is_doubtful(food):
        return (
            food.vague
            or food.name == "gravy"
            or not food.lineage.isdisjoint(food_list("fillings", "families") - {"stock"})
        )
    return _is_general(food, written)


def _is_general(food: Food, written: tuple[str, ...]) -> bool:
    return len(written) == 1 and bool(food.yields_to) and food.lineage.isdisjoint(("cured meat", "sausage"))


def _is_passed_over(word: str) -> bool:
    """Words that may stand between a preposition and its food: "over your grilled steak or fish"."""
    lexicon = load_lexicon()
    food = lexicon.by_keys.get((word,))
    return word in _BEFORE_A_FOOD or word in lexicon.descriptors or (food is not None and is_flesh(food))


def _worth_reading(text: str) -> bool:
    """A quick look for the name of an animal food, so that most recipes need no closer one."""
    said, names = words(text), _names_by_rarest_word()
    return any(name in " ".join(said) for word in names.keys() & said for name in names[word])


@cache
def _names_by_rarest_word() -> dict[str, set[str]]:
    """The names to look for, under every form of each one's rarest word."""
    lexicon = load_lexicon()
    rarity = {word: place for place, word in enumerate(lexicon.food_words)}
    names = {
        tuple(words(spelling))
        for food in lexicon.foods.values()
        for spelling in (food.name, *food.aka)
        if (is_flesh(food) or is_doubtful(food)) and not _is_loose(food, keys(spelling))
    }
    by_word = {name.split()[-1]: {name} for name in _ANY_MEAT}
    for name in names:
        if len(name) == 1 or not any((word,) in names for word in name):
            word = max(name, key=lambda word: rarity.get(word, 0))
            for form in (word, word + "s", word + "es", word[:-1] + "ies"):
                by_word.setdefault(form, set()).add(" ".join(name).removesuffix("y"))
    return by_word
