"""What one line of a pasted recipe looks like, before its neighbours are taken into account."""

import re
from dataclasses import dataclass
from enum import Enum

from recipe_search.food.lexicon import load_lexicon
from recipe_search.food.names import find_names, respelt
from recipe_search.food.steps import ADDING_VERBS, before_talk
from recipe_search.food.words import TOKEN, key_set


class Part(Enum):
    """Where a line belongs."""

    STORY = "story"
    INGREDIENTS = "ingredients"
    STEPS = "steps"
    NOTES = "notes"
    TAGS = "tags"
    CLUTTER = "clutter"


_HEADINGS = {
    Part.INGREDIENTS: r"(?:(?:the|main|key|other|extra|dry|wet|recipe) )?ingr[ei]d[ie]{1,2}nts?(?: list| needed)?"
    r"|(?:what )?you(?:.ll| will)?(?: also)? need|shopping list",
    Part.STEPS: r"(?:the |cooking )?(?:method|steps|directions?|instructions?|preparation|procedure)"
    r"|how to(?: make| cook| prepare)?(?: it)?|what to do",
    Part.NOTES: r"(?:\w+.?s? )?(?:notes?|tips?)|variations?|storage|substitutions?|serving (?:suggestion|idea)s?"
    r"|(?:serve|goes well|pairs well|great|try it) (?:it )?with|pairings?|allerg\w+(?: \w+)?|warning",
    Part.TAGS: r"tags?|keywords?|categor(?:y|ies)|cuisine|course|diet",
    Part.CLUTTER: r"you (?:may|might) (?:also )?(?:like|enjoy|love)|(?:related|more|similar|popular)(?: \w+)? ?(?:recipes|posts)"
    r"|related|see also|try (?:these )?next|(?:\d+ )?(?:comments|reviews)|nutrition(?:al)?(?: \w+){0,2}|per serving"
    r"|(?:special )?equipment|tools|utensils|source|author",
}
_HEADING = re.compile(
    "(?:" + "|".join(f"(?P<{part.name}>{words})" for part, words in _HEADINGS.items()) + ")"
    r"(?: ?\([^()]{0,40}\)| for [\w ]{1,30}?)?[*_ ]{0,4}(?:[:：]|[-–—] |[^\w(]{0,9}$)[*_ ]{0,4}",
    re.IGNORECASE,
)
_FACT = re.compile(
    r"(?:(?:serves|servings?|makes|yields?|feeds|(?:prep\w*|cook\w*|total|active)(?: time)?|time|ready in|calories"
    r"|rating)\W{0,3}(?:about )?\d|jump to|print\b|(?:pin|save|rate|share) (?:this|it|recipe)|advertisement"
    r"|(?:posted|published|updated) |by (?-i:[A-Z])|(?:https?://|www\.)\S+$|step \d+\W*$|(?:\dx ?)+$"
    r"|[\d.]+ ?(?:from|stars?|ratings?|reviews?|votes?|comments?|servings?|kcal|calories|min\w*|hours?|hrs?)\b"
    r"|(?:us customary|metric|cook mode|method|easy|medium|vegetarian|vegan)\W*$)",
    re.IGNORECASE,
)
_BULLET = re.compile(r"(?:\[[ xX]?\]|[^\w(\[\"'“‘.]|_|\.(?!\d))*(?P<number>(?:step )?\d{1,2}[.):]\s+)?", re.I)
_AMOUNT = re.compile(r"\W{0,2}[\d¼-¾⅐-⅞]")
_VERBS = ADDING_VERBS | key_set(
    "preheat bring let leave allow remove drain rinse wash peel cut halve set take make prepare chill cool freeze "
    "refrigerate transfer divide roll shape form turn flip reduce return line sift cream blitz whizz process "
    "puree pulse steam strain soak marinate drip keep store taste check repeat continue start begin get"
)
_SENTENCE_OPENERS = key_set(
    "i i'm i've i'd we we've we're my our it it's this these they there you your he she that when once while "
    "meanwhile then next now first finally after before in on if so but and don't do just simply gently "
    "carefully slowly to no every last"
)
_SMALL_WORDS = key_set("of and or a an to , ; ( ) / some few")
_OPENING_WORDS = 60


@dataclass(frozen=True, slots=True)
class PastedLine:
    """A line without its bullet, and the signs of what it is."""

    text: str
    bulleted: bool
    after_gap: bool
    heading: Part | None
    """The part that the line opens. `text` is then whatever follows the heading on the same line."""
    foods: int
    measured: bool
    """Starts as an ingredient does, with an amount: "2 tbsp", "3 eggs", "a pinch of"."""
    command: bool
    """Starts as a step does."""
    prose: bool
    opens_with_food: bool

    @property
    def aside(self) -> bool:
        """A serving suggestion or a warning, from its first word."""
        said = before_talk(self.text[:200])
        suggests = len(said) < len(self.text[:200]) and not count_foods(said)
        return (
            suggests and not self.measured and not self.text.lower().startswith(("to serve", "for ", "left"))
        )

    @property
    def fact(self) -> bool:
        """A time, a yield, a button or a link."""
        return bool(_FACT.match(self.text)) and len(self.text) < 120 and not (self.measured and self.foods)


def look_at(raw: str, after_gap: bool = False) -> PastedLine:
    """Size up one line."""
    bullet = _BULLET.match(raw)
    assert bullet
    text = raw[bullet.end() :].strip().rstrip("*_")
    heading = None
    if re.fullmatch(r"(?:#[^\W\d][\w-]*+\s*+)+", raw):
        heading, text = Part.TAGS, raw
    elif found := _HEADING.match(text):
        heading, text = Part[found.lastgroup or ""], text[found.end() :].strip()

    lexicon = load_lexicon()
    words = TOKEN.findall(text[:2_000])[:_OPENING_WORDS]
    word_keys = respelt(words)
    names = find_names(words, word_keys)
    named = {place for name in names for place in range(name.start, name.end)}
    listing = [
        place in named or word in lexicon.measures or word in lexicon.descriptors or word in _SMALL_WORDS
        for place, word in enumerate(word_keys)
    ]
    first, second = (*word_keys, "", "")[:2]
    dense = sum(listing) >= 0.8 * len(words)
    has_unit = first in lexicon.measures or (first in _SMALL_WORDS and second in lexicon.measures)
    if _AMOUNT.match(text):
        measured = has_unit or (bool(names) and all(listing[: names[0].start]) and first not in _VERBS)
    else:
        measured = has_unit and first not in _VERBS and bool(names) and all(listing[: names[0].start])

    is_name = bool(names) and names[0].start == 0 and names[0].end > 1
    is_verb = first in _VERBS and not words[0].lower().endswith(("ed", "ing", "s")) and not is_name
    is_both = listing[:1] == [True] and dense and second not in ("a", "an", "and")  # "Roast chicken, diced"
    is_label = second == ":" or text.endswith(":")
    command = is_verb and len(words) > 1 and not (is_both or is_label or _AMOUNT.match(text))
    ends = text.rstrip("\"”')").endswith((".", "!", "?", "…"))
    wordy = len(words) >= (
        3 if first in _SENTENCE_OPENERS and ends else 6 if first in _SENTENCE_OPENERS or ends else 12
    )
    return PastedLine(
        text=text,
        bulleted=bullet.end() > 0 and not raw.startswith(("#", "**")),
        after_gap=after_gap,
        heading=heading,
        foods=len(names),
        measured=measured,
        command=command,
        prose=command or (wordy and not dense and not measured),
        opens_with_food=bool(names) and names[0].start < 8 and first not in _SENTENCE_OPENERS,
    )


def count_foods(text: str) -> int:
    """How many different foods the text names."""
    words = TOKEN.findall(text)
    return len({name.food.name for name in find_names(words, respelt(words))})
