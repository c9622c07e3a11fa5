"""What one line of free text looks like, before its neighbours are taken into account."""

import re
from dataclasses import dataclass
from enum import Enum

from recipe_search.food.lexicon import load_lexicon
from recipe_search.food.lines.choices import is_starred
from recipe_search.food.lines.line import Role
from recipe_search.food.names import find_names, respelt
from recipe_search.food.sentences.roles import read_sentence
from recipe_search.food.sentences.split import ADDING_VERBS
from recipe_search.sources.free_text.facts import labelled_facts
from recipe_search.text.headings import KINDS_OF_NOTE, is_page_furniture, split_heading
from recipe_search.text.numbers import NUMBER
from recipe_search.text.words import TOKEN, key, key_set


class Part(Enum):
    """Where a line belongs."""

    DESCRIPTION = "description"
    INGREDIENTS = "ingredients"
    STEPS = "steps"
    NOTES = "notes"
    TAGS = "tags"
    EQUIPMENT = "equipment"
    OUTSIDE = "outside"
    FACTS = "facts"
    GROUP = "group"
    """A heading that opens no part: "Topping"."""


_FACT = re.compile(
    r"(?:(?:serves|servings?|makes|yields?|feeds|time|ready in|calories"
    r"|(?:prep\w*|cook\w*|total|active)(?: time)?"
    r"|rating)\W{0,3}(?:about )?\d|jump to|print\b|(?:pin|save|rate|share) (?:this|it|recipe)"
    r"|(?:posted|published|updated|copyright) |(?:recipe|photo\w*|words|adapted)(?: \w+)? (?:by|from) "
    r"|(?:previous|next) (?:recipe|post)\b"
    r"|by (?-i:[A-Z])|www\.\S+$|step \d+\W*$"
    r"|[\d.]+ ?(?:from|stars?|ratings?|reviews?|votes?|comments?|servings?|kcal|calories"
    r"|mins?|minutes?|hours?|hrs?)\b"
    r"|(?:method|easy|medium|vegetarian|vegan)\W*$)",
    re.IGNORECASE,
)
_TRAIL = re.compile(r"(?:home|recipes) ?[>»›/] ?\w", re.IGNORECASE)
_ENTRY_END = re.compile(r" ?[|/·•»›>▾] ?|\s{2,}| [-–] ")
_NUTRIENT = (
    r"(?:(?:total|saturated|trans|dietary) )?"
    r"(?:fat|saturates|carb\w*|protein|fib(?:re|er)|sugars?|salt|sodium|cholesterol|energy|calories)"
)
_FIGURE = r"[\d.,]+ ?(?:k?cal\w*|kj|m?g)?"
_NUTRIENTS = re.compile(
    rf"(?=.*(?:fat|carb|protein|cal|energy))"
    rf"(?:(?:{_NUTRIENT}:? ?{_FIGURE}|{_FIGURE} {_NUTRIENT}|{_FIGURE})[ ,|·•]*+){{1,12}}",
    re.I,
)
_BULLET = re.compile(r"(?:\[[ xX]?\]|[^\w(\[\"'“‘.]|_|\.(?!\d))*(?:(?:step )?\d{1,2}[.):]\s+)?", re.I)
_NUMBERED = re.compile(r"(?:[Ss]tep )?\d{1,2}[.):] +[A-Z]")
_HASHTAGS = re.compile(r"(?:#[^\W\d][\w/-]*+\s*+)+")
_FINISH = re.compile(r"to (?:serve|garnish|finish|top): ?(\w+)", re.IGNORECASE)
_TIMES = re.compile(r" x ?\d+$")
_AMOUNT = re.compile(rf"\W{{0,2}}[\d¼-¾⅐-⅞]|(?:an?|{NUMBER}) \d", re.IGNORECASE)
_VERBS = ADDING_VERBS | key_set(
    "preheat let leave allow remove drain rinse wash peel halve take make prepare chill cool freeze "
    "refrigerate transfer divide roll shape form turn flip reduce return line sift cream blitz whizz process "
    "puree pulse steam strain soak marinate drip keep store taste check repeat continue start begin get "
    "press punch flatten"
)
_SENTENCE_OPENERS = key_set(
    "i i'm i've i'd we we've we're my our it it's this these they there you your he she that when once while "
    "meanwhile then next now first finally after before in on if so but and don't do just simply gently "
    "carefully slowly to no every last"
)
_SMALL_WORDS = key_set("of and or a an to , ; ( ) / some few")
_LISTICLE = key_set("recipes ideas ways dinners reasons")
_TALK = (Role.SERVING, Role.TRACES, Role.LIKENESS, Role.OUTSIDE)
_OPENING_WORDS = 60


@dataclass(frozen=True, slots=True)
class TextLine:
    """A line without its bullet, and the signs of what it is."""

    text: str
    bulleted: bool
    heading: Part | None
    """The part that the line opens. `text` is then whatever follows the heading on the same line."""
    foods: int
    measured: bool = False
    """Starts as an ingredient does, with an amount: "2 tbsp", "3 eggs", "a pinch of"."""
    command: bool = False
    """Starts as a step does."""
    prose: bool = False
    opens_with_food: bool = False
    after_gap: bool = False
    numbered: bool = False
    level: int = 0
    """How deep a heading it is, in a document that marks them."""

    @property
    def facts(self) -> dict[str, str]:
        return {"keywords": self.text} if _HASHTAGS.fullmatch(self.text) else labelled_facts(self.text)

    @property
    def is_label(self) -> bool:
        return self.text.endswith(":")

    @property
    def aside(self) -> bool:
        """A serving suggestion or a warning, from its first word."""
        if self.measured or not self.foods or self.text.lower().startswith(("to serve", "for ", "left")):
            return False
        first = read_sentence(self.text[:200])[:1]
        return any(named.mention.role in _TALK or named.reason == "serving" for named in first)

    @property
    def furniture(self) -> bool:
        """A time, a yield, a button, a link or a site's trail of them."""
        return (
            is_navigation(self.text)
            or bool(_NUTRIENTS.fullmatch(self.text))
            or (
                bool(_FACT.match(self.text))
                and len(self.text) < 120
                and self.foods < (1 if self.measured else 2)
            )
        )


def is_navigation(text: str) -> bool:
    """Whether the line is a site's button, menu or trail of links."""
    entries = _ENTRY_END.split(text[:300])
    is_menu = len(entries) > 2 and all(entry[:1].isupper() or not entry for entry in entries)
    is_menu |= len(entries) == 2 and all(map(is_page_furniture, entries))
    return (
        bool(_TRAIL.match(text))
        or is_page_furniture(text)
        or (is_menu and any(map(is_page_furniture, entries)))
    )


def is_a_row_of_links(text: str) -> bool:
    """On a page, short capitalised entries in a row are a menu. Elsewhere they may be a dish's parts."""
    entries = [entry for entry in _ENTRY_END.split(text[:300]) if entry]
    is_row = len(entries) > 2 or (len(entries) > 1 and text.endswith(("»", "›", ">")))
    return is_row and all(entry[0].isupper() and len(entry.split()) < 4 for entry in entries)


def describe_line(raw: str) -> TextLine:
    """Size up one line."""
    heading, text, bulleted = _split_heading(raw)
    lexicon, words = load_lexicon(), TOKEN.findall(text[:2_000])[:_OPENING_WORDS]
    word_keys = respelt(words)
    names = find_names(words, word_keys)
    foods = sum("equipment" not in name.food.lineage for name in names)
    named = {place for name in names for place in range(name.start, name.end)}
    # For each word, whether a list of ingredients would use it.
    listing = [
        place in named or word in lexicon.measures or word in lexicon.descriptors or word in _SMALL_WORDS
        for place, word in enumerate(word_keys)
    ]

    first, second = (*word_keys, "", "")[:2]
    is_dense = sum(listing) >= 0.8 * len(words)
    lead_in = listing[: names[0].start].count(False) if names else _OPENING_WORDS

    has_unit = first in lexicon.measures or (first in _SMALL_WORDS and second in lexicon.measures)
    is_counted, is_wordy = bool(_AMOUNT.match(text)), _is_wordy(text, first, len(words)) and not is_dense
    is_numbered = bool(words) and words[0].istitle() and (first in _VERBS or first in _SENTENCE_OPENERS)
    is_sentence = is_wordy and (not is_counted or (is_numbered and not has_unit))
    is_food_next = lead_in <= is_counted and first not in _VERBS and _LISTICLE.isdisjoint(word_keys)
    is_amount = (has_unit or is_food_next) if is_counted else (has_unit and is_food_next and first != "no")
    measured = is_amount and not is_sentence

    is_verb = first in _VERBS and not words[0].lower().endswith(("ed", "ing", "s"))
    is_name = bool(names) and names[0].start == 0 and (names[0].end > 1 or len(words) == 1)
    is_described = (
        is_dense and listing[:1] == [True] and second not in ("a", "an", "and")
    )  # "Brown crab meat"
    is_label = second in (":", "of") or text.endswith(":") or _TIMES.search(text)
    command = is_verb and not (is_name or is_described or is_counted or is_label)
    prose, opens_with_food = command or is_sentence, lead_in < 2 and first not in _SENTENCE_OPENERS
    numbered = _NUMBERED.match(raw) is not None
    return TextLine(
        text, bulleted, heading, foods, measured, command, prose, opens_with_food, numbered=numbered
    )


def _split_heading(raw: str) -> tuple[Part | None, str, bool]:
    """The heading that the line opens with, the rest of it, and whether it had a bullet."""
    if _HASHTAGS.fullmatch(raw):
        return Part.TAGS, raw, False
    if raw.startswith("©"):
        return Part.OUTSIDE, raw, False
    text = _BULLET.sub("", raw, count=1)
    bulleted = len(text) < len(raw) and not raw.startswith(("#", "**"))
    text = text.strip() if is_starred(raw) else text.strip().rstrip("*_")
    section, rest = split_heading(text)
    if section in KINDS_OF_NOTE:
        return Part.NOTES, text, bulleted
    text = rest
    return Part(section) if section else None, text, bulleted


def _is_wordy(text: str, first: str, length: int) -> bool:
    """The more signs of a sentence a line has, the fewer words it needs to be one."""
    if (finish := _FINISH.match(text)) and key(finish[1]) not in _VERBS | {"serve", "spoon"}:
        return False
    signs = (first in _SENTENCE_OPENERS) + text.rstrip("\"”')").endswith((".", "!", "?", "…"))
    return length >= (12, 6, 3)[signs]


def count_foods(text: str) -> int:
    """How many different foods the text names."""
    words = TOKEN.findall(text)
    foods = {name.food for name in find_names(words, respelt(words))}
    return sum("equipment" not in food.lineage for food in foods)
