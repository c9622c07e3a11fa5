"""Rewriting the steps, notes and title that name a food which was replaced."""

import re
from collections.abc import Sequence

from recipe_search.food.amounts.units import singular
from recipe_search.food.lexicon import load_lexicon
from recipe_search.food.sentences.split import sentences
from recipe_search.food.swaps import cue, cue_table
from recipe_search.kitchen.adapting.choose import Fix
from recipe_search.kitchen.adapting.references import Listed, Named, meant_by, named_in
from recipe_search.text.words import fold, key, keys

_OBJECT = re.compile(r" (?:(?:and|or|&) \w+ )?(?:the|or|a|an|your|together|each|both|two|one|it|them|\d)\b")
_BEFORE_A_VERB = re.compile(r"(?:^|[.,;:] |\(|\b(?:and|then|lightly|generously|well|to) )$", re.IGNORECASE)
_MODIFIED = re.compile(r"[ -](?!(?:with|and|in|on|for|a|al|au)\b)\w", re.IGNORECASE)
_COOKWARE = re.compile(r"(?: [^ .,]+){0,4}? (?:dish|pan|tin|sheet|tray|mou?ld|ramekin|bowl|paper|foil)")
_GONE = "\0"
_WITH_ITS_WORDS = rf"(?:(?:the|some|a little|of|remaining) )*{_GONE}"
_LISTED = re.compile(
    rf"{_WITH_ITS_WORDS}, (?!then|and)|(?:,? and|,| or) {_WITH_ITS_WORDS}|(?<= ){_GONE} and "
)
_LAST_OF_THREE = re.compile(rf", ([\w -]+?),? and {_WITH_ITS_WORDS}")


def rewrite(text: str, fixes: Sequence[Fix], listed: Sequence[Listed], *, title: bool = False) -> str:
    """The text with each replaced food under its new name, and without those that were left out."""
    by_food = {
        (fix.use.line, mention): fix
        for fix in fixes
        if fix.draft and fix.renames
        for mention in fix.use.line.mentions
        if mention == fix.use.mention or fix.use.line.words(mention).lower() not in fix.draft.text.lower()
    }
    pieces: list[str] = []
    done, last = 0, None
    for named in named_in(text) if by_food else ():
        meant = meant_by(named, listed)
        if named.qualified or not meant or any(item not in by_food for item in meant):
            continue
        fix = _likeliest([by_food[item] for item in meant], text, named)
        # A title keeps the name of a dish ("Amandine"), and a name that is still true ("Chocolate Crêpes").
        is_still_true = fix.draft and set(named.said) <= set(keys(fix.draft.name))
        is_dish = named.food.name not in fix.use.mention.food.lineage and not {*named.said} & {
            *keys(fix.use.line.text)
        }
        if title and (is_still_true or is_dish):
            continue
        start = max(_with_adjectives(text, named, fix), done)
        if fix is last and not text[done:start].strip(" -"):  # "Parmesan cheese" is one name.
            done = named.end
            continue
        new = (None if title else _as_verb(text, named)) or (fix.draft and fix.draft.name) or _GONE
        if title and _MODIFIED.match(text, named.end):
            new = singular(new)
        is_capital = text[start].isupper() and (title or _opens_a_clause(text, start))
        pieces += [text[done:start], new.title() if title and is_capital else _capital(new, bool(is_capital))]
        done, last = named.end, fix
    rewritten = "".join((*pieces, text[done:])).replace("mixture mixture", "mixture")
    return _without_the_gone(rewritten) if _GONE in pieces else rewritten


def _likeliest(fixes: list[Fix], text: str, named: Named) -> Fix:
    """Of a food that is listed twice, the one whose job this sentence shows, or else the first."""
    sentence = fold(text[max(text.rfind(end, 0, named.start) for end in (". ", "; ")) + 1 : named.end])

    def shown(fix: Fix) -> bool:
        names = (name for name in (fix.use.swap.when if fix.use.swap else ()) if not name.startswith("!"))
        patterns = (cue(name).words.get(place) for name in names for place in ("step", "steps"))
        return any(pattern and pattern.search(sentence) for pattern in patterns)

    return next(filter(shown, fixes), fixes[0])


def _with_adjectives(text: str, named: Named, fix: Fix) -> int:
    """Where the name begins, with the words that described only the old food: "ground dried shrimp"."""
    line = fix.use.line
    old = set(keys(line.text[: line.span(fix.use.mention)[1]])) | {"beaten"}
    old = (old & load_lexicon().descriptors) - set(keys(fix.draft.text if fix.draft else ""))
    start = named.start
    while (word := re.search(r"([^\W\d]+)[ -]$", text[max(start - 30, 0) : start])) and key(word[1]) in old:
        start -= len(word[0])
    return start


def _as_verb(text: str, named: Named) -> str | None:
    """What to say for "butter a tin" or "cream the sugar"."""
    if text[named.start : named.end].lower() == "buttered":
        return "greased" if _COOKWARE.match(text, named.end) else text[named.start : named.end]
    verb = cue_table()["verbs"].get(text[named.start : named.end].lower())
    is_verb = _OBJECT.match(text, named.end) or (named.said == ("cream",) and text[named.start].isupper())
    return verb if verb and is_verb and _opens_a_clause(text, named.start) else None


def _opens_a_clause(text: str, at: int) -> bool:
    return _BEFORE_A_VERB.search(text, max(at - 20, 0), at) is not None


def _capital(words: str, wanted: bool) -> str:
    return words[:1].upper() + words[1:] if wanted else words


def _without_the_gone(text: str) -> str:
    """A food drops out of a list. A clause that was only about it goes whole."""
    text = _LISTED.sub("", _LAST_OF_THREE.sub(r" and \1", text))
    kept = []
    for sentence in sentences([text]):
        clauses = re.split(r"(,? (?:and|then) |, |; )", sentence.rstrip("."))
        pairs = zip(["", *clauses[1::2]], clauses[::2], strict=True)
        joined = [(joint, clause) for joint, clause in pairs if _GONE not in clause or named_in(clause)]
        if joined:
            rest = joined[0][1] + "".join(joint + clause for joint, clause in joined[1:])
            rest = re.sub(rf" ?(?:with |in |on )?{_WITH_ITS_WORDS}", "", rest).strip()
            kept.append(_capital(rest, sentence[0].isupper()) + "." * sentence.endswith("."))
    return " ".join(kept)
