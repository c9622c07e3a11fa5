"""Reading one ingredient line: which foods it calls for, and how firmly."""

import re
from dataclasses import dataclass, replace
from functools import cache
from itertools import pairwise

from recipe_search.food.clauses import ALTERNATIVE, EXAMPLE, Clause, split_clauses
from recipe_search.food.diets import flesh, qualifiers
from recipe_search.food.lexicon import Contents, Food, load_lexicon
from recipe_search.food.names import Name, find_names, respell, yields
from recipe_search.food.words import TOKEN, key, key_set

_OPTIONAL = re.compile(
    r"\b(?<!not )(optional(ly)?|if (you )?(like|wish|want|fancy|prefer|using|desired|liked|wanted|not veg)"
    r"|omit|skip|leave (it |them )?out|for (the )?(meat[- ]?eaters|carnivores|non[- ]veg))",
    re.IGNORECASE,
)
# In "prawns, tails left on if you like" it is the preparation that is optional.
_PREPARATION = re.compile(r"[,(](?![^,(]*(garnish|serv|top|finish))[^,()]*(ed|off|on|in)\s*$", re.IGNORECASE)
_EQUIPMENT = re.compile(r"\W*(special )?(equipment|tools?|utensils?)\b", re.IGNORECASE)
_WARNING = re.compile(r"\b(may (also )?contain|(made|produced|packed) in a (factory|facility))[^)]*", re.I)
_DISCARDED = key_set("removed discarded trimmed")
_LIKENESS = key_set("style shaped size sized")
_STAND_IN = key_set("substitute alternative replacement replacer")
_INFLECTED = ("ed", "li", "ing", "able")


@dataclass(frozen=True, slots=True)
class Mention:
    """A food that a line calls for."""

    food: Food
    start: int
    end: int
    """`start` and `end` count the line's words; `Line.span` turns them into characters."""
    free_of: frozenset[str] = frozenset()
    optional: bool = False
    choice: int = 0
    """Shared by the mentions in one "X or Y"; otherwise 0."""
    clause: int = 0
    """Mentions in one clause ("tuna pâté") are one side of a choice together."""

    @property
    def contents(self) -> Contents:
        return load_lexicon().contents(self.food, self.free_of)


@dataclass(frozen=True, slots=True)
class Line:
    """What the lexicon makes of an ingredient line."""

    text: str
    mentions: tuple[Mention, ...] = ()
    unknown: tuple[str, ...] = ()
    """Words that stand where a food should and that the lexicon does not know."""
    heading: bool = False
    """A line such as "For the sauce:", or one of equipment, which calls for no food."""

    @property
    def recognised(self) -> bool:
        """Whether the lexicon can vouch for the whole line."""
        return self.heading or (bool(self.mentions) and not self.unknown)

    def span(self, mention: Mention) -> tuple[int, int]:
        """Where in the text the mention stands."""
        words = list(TOKEN.finditer(self.text))
        return words[mention.start].start(), words[mention.end - 1].end()

    def words(self, mention: Mention) -> str:
        """The mention as it was written."""
        return self.text[slice(*self.span(mention))]


def read_line(text: str) -> Line:
    """Read an ingredient line such as "2 rashers streaky bacon or 50 g smoked tofu (optional)"."""
    words = TOKEN.findall(text)
    word_keys = _respelt(words, tuple(map(key, words)))
    if not words or _EQUIPMENT.match(text) or _is_heading(text, word_keys):
        return Line(text, heading=True)
    if warning := _WARNING.search(text):
        word_keys = word_keys[: len(TOKEN.findall(text[: warning.start()]))]

    clauses = split_clauses(word_keys, find_names(words, word_keys))
    unknown = _unknown_words(words, word_keys, clauses)
    _qualify(word_keys, clauses)
    if len(clauses) > 1:
        _drop_asides(word_keys, clauses)
        _share_heads(words, word_keys, clauses)
        _link_choices(clauses)
        _carry_qualifiers(clauses)
    optional_from = _optional_from(text, clauses)
    mentions = tuple(
        Mention(name.food, name.start, name.end, clause.free_of, place >= optional_from, clause.choice, place)
        for place, clause in enumerate(clauses)
        for name in clause.names
    )
    return Line(text, mentions, unknown, heading=bool(warning) and not mentions and not unknown)


def _is_heading(text: str, word_keys: tuple[str, ...]) -> bool:
    labelled = word_keys[-1] == ":" or (word_keys[0] == "for" and not {":", ","}.intersection(word_keys))
    return labelled and not any(character.isdigit() for character in text)


def _respelt(words: list[str], word_keys: tuple[str, ...]) -> tuple[str, ...]:
    """The keys with typos put right. A capitalised word before a food is taken for a brand."""
    lexicon = load_lexicon()
    if lexicon.known.issuperset(word_keys):
        return word_keys
    mended = list(word_keys)
    for place, (word, word_key) in enumerate(zip(words, word_keys, strict=True)):
        if word_key in lexicon.known or not word.isalpha() or word_key.endswith(_INFLECTED[::2]):
            continue
        if guess := respell(word.lower()):
            completes_name = (guess, *word_keys[place + 1 : place + 2]) in lexicon.by_keys
            brand = word.istitle() and any((later,) in lexicon.by_keys for later in word_keys[place + 1 :])
            if completes_name or not brand:
                mended[place] = guess
    return tuple(mended)


def _unknown_words(words: list[str], word_keys: tuple[str, ...], clauses: list[Clause]) -> tuple[str, ...]:
    """Strange words matter where they could be the food itself, and not as a brand or an aside."""
    lexicon = load_lexicon()
    unknown: list[str] = []
    vouched = False
    for clause in clauses:
        strange = [
            place
            for place in range(clause.start, clause.end)
            if word_keys[place] not in lexicon.plain
            and len(word_keys[place]) > 2
            and not any(name.start <= place < name.end for name in clause.names)
            and not (word_keys[place].endswith(_INFLECTED) and len(clause.names) + vouched)
            and (word_keys[place],) not in qualifiers()
        ]
        specific = any(not name.food.vague for name in clause.names)
        if specific:
            strange = [p for p in strange if p == clause.names[-1].end and not clause.bracketed]
        elif vouched:
            joined = clause.opener in ("and", "or", "plu", "with") and not clause.bracketed
            alone = (
                clause.opener == "," and not clause.bracketed and len(strange) == clause.end - clause.start
            )
            strange = strange if joined or alone else []
        if strange and not clause.negated:
            unknown += (words[place] for place in strange)
        vouched |= specific
    return tuple(unknown)


@cache
def _qualifier_starts() -> frozenset[str]:
    return frozenset(words[0] for words in qualifiers()) | {"free"} | _LIKENESS | _STAND_IN


def _qualify(word_keys: tuple[str, ...], clauses: list[Clause]) -> None:
    """Apply "vegan", "gluten-free", "no-chicken" and "chicken-style" to the clauses they stand in."""
    marked = not _qualifier_starts().isdisjoint(word_keys)
    for clause in clauses:
        if clause.negated:
            _negate(clause)
            continue
        if not marked:
            continue
        for place in range(clause.start, clause.end):
            for length in (1, 2):
                clause.free_of |= qualifiers().get(word_keys[place : place + length], frozenset())
        for name in list(clause.names):
            after = word_keys[name.end : name.end + 2]
            if after[:1] == ("free",) and after != ("free", "range"):
                clause.names.remove(name)
                clause.free_of |= {name.food.name}
            elif after and _is_flesh(name.food) and (after[0] in _LIKENESS or after[0] in _STAND_IN):
                clause.free_of |= flesh()


def _negate(clause: Clause) -> None:
    """In "no-chicken broth" only the first food is denied; in "instead of pork chops" all are."""
    if clause.opener not in ("no", "non"):
        clause.free_of = frozenset(name.food.name for name in clause.names)
        clause.names.clear()
    elif clause.names and clause.names[0].start == clause.start:
        denied = clause.names.pop(0).food
        clause.free_of = flesh() if _is_flesh(denied) and clause.names else frozenset({denied.name})
    clause.negated = not clause.names


def _is_flesh(food: Food) -> bool:
    return not load_lexicon().contents(food).has.isdisjoint(flesh())


def _drop_asides(word_keys: tuple[str, ...], clauses: list[Clause]) -> None:
    """Forget foods that are only talked about: "ribs removed", "cut into steaks", "for the fish"."""
    earlier: list[Name] = []
    for clause, following in zip(clauses, [*clauses[1:], None], strict=True):
        said = word_keys[clause.start : clause.end]
        labels = following is not None and following.opener == ":" and not earlier
        if labels and any(later.names for later in clauses if later.start > clause.end):
            if clause.opener == "for":
                clause.names.clear()
        elif earlier and (clause.opener in ("for", "into") or not _DISCARDED.isdisjoint(said)):
            clause.names = [
                name for name in clause.names if clause.opener == "and" and not name.food.yields_to
            ]
        elif earlier and clause.opener not in ("and", "or", "plu", "with") and len(clause.names) == 1:
            if _is_flesh(earlier[0].food) and yields(clause.names[0].food, earlier[0].food):
                clause.names.clear()
        earlier += clause.names


def _share_heads(words: list[str], word_keys: tuple[str, ...], clauses: list[Clause]) -> None:
    """Complete "oyster or shiitake mushrooms" and "stock (vegetable)" with the word that they share."""
    by_keys = load_lexicon().by_keys
    filled = [clause for clause in clauses if clause.names]
    if len(filled) < 2:
        return

    def completed(name: Name, head: Name) -> Food | None:
        if words[name.end - 1].endswith("s") and len(words[name.end - 1]) > 4:
            return None
        own, shared = word_keys[name.start : name.end], word_keys[head.start : head.end]
        return next(filter(None, (by_keys.get(own + shared[cut:]) for cut in range(len(shared)))), None)

    for clause in filled:
        name = clause.names[-1]
        later = [other for other in clauses if other.start > clause.start]
        joins = next((other for other in later if other.opener != ","), None)
        if name.end == clause.end and joins and joins.names and joins.end - joins.start > 1:
            listed = joins.opener == "and" and "meat" not in name.food.lineage
            if (joins.opener in ("or", "/") or listed) and (food := completed(name, joins.names[-1])):
                name.food = food

    head, refined, examples = filled[0].names[-1], False, False
    for clause in clauses[clauses.index(filled[0]) + 1 :]:
        examples |= clause.opener in EXAMPLE
        if len(clause.names) == 1 and (food := completed(clause.names[0], head)):
            afterthought = len(filled) == 2 and clause.opener == "," and not _is_flesh(clause.names[0].food)
            if (clause.bracketed or examples or afterthought) and head.food.lineage & food.lineage:
                clause.names[0].food = food
                refined |= head.food.name in food.lineage and clause.opener not in ALTERNATIVE
    if refined:
        filled[0].names.remove(head)


def _link_choices(clauses: list[Clause]) -> None:
    """Give one number to the clauses of each "X, Y or Z" and "X (use Y for a vegan version)"."""
    chain: list[Clause] = []
    pending = False
    for number, clause in enumerate(clauses, start=1):
        pending |= clause.opener in ALTERNATIVE
        if not (clause.names or clause.free_of) or clause.negated:
            if clause.opener in ("or", "/") and clause.end > clause.start and not clause.bracketed:
                pending = False
            continue
        if pending and chain:
            choice = chain[-1].choice or number
            for member in (*chain, clause):
                member.choice = choice
            chain = [clause]
        elif clause.opener == "," and chain and not chain[-1].choice:
            chain.append(clause)
        elif clause.names or not chain:
            chain = [clause]
        pending = False


def _carry_qualifiers(clauses: list[Clause]) -> None:
    """A qualifier with no food of its own belongs to its neighbour: "sausages (vegan)"."""
    filled = [clause for clause in clauses if clause.names]
    if not filled:
        return
    for clause in clauses:
        if clause.names or not clause.free_of or clause.opener in ("for", "if", "not"):
            continue
        before = [other for other in filled if other.start < clause.start]
        owner = before[-1] if before else filled[0]
        if clause.choice:
            clause.names = [replace(name) for name in owner.names]
        elif not clause.negated or clause.free_of.isdisjoint(name.food.name for name in owner.names):
            owner.free_of |= clause.free_of

    # A product whose parts are all listed hides nothing more.
    for compound, first in pairwise(clauses):
        parts = [c for c in clauses if c.start >= first.start and c.bracketed and c.names and not c.choice]
        if (
            first.opener == "("
            and len(parts) > 2
            and compound.names
            and not _is_flesh(compound.names[-1].food)
        ):
            compound.free_of |= flesh()


def _optional_from(text: str, clauses: list[Clause]) -> int:
    """The first clause that is optional: in "pork, plus bacon if you like", only the bacon is."""
    if not (found := _OPTIONAL.search(text)):
        return len(clauses)
    before = text[: found.start()]
    word = len(TOKEN.findall(before))
    filled = [place for place, clause in enumerate(clauses) if clause.names and clause.start <= word]
    if not filled:
        return 0
    last = clauses[filled[-1]]
    if last.end < word and _PREPARATION.search(before):
        return len(clauses)
    return filled[-1] if last.opener not in (",", "and") and not last.choice else 0
