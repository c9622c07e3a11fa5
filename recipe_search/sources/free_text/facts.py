"""What free text states about a recipe: its times, its servings, its source."""

import re
from collections.abc import Sequence

from recipe_search.sources.records.columns import field_of
from recipe_search.text.durations import DURATION, parse_minutes

_LABELLED = re.compile(r"([^\W\d][\w ]{1,24}?)(?: ?::? ?|(?<=erves) |(?<=akes) )(.+)")
_FIELDS = ("minutes", "prep", "cook", "wait", "servings", "tags", "rating", "calories", "url", "source")
_TIME = re.compile(rf"\b(?:(total|ready in)|prep\w*|cook\w*)(?: time)?\W{{0,3}}({DURATION})")
_SERVINGS = re.compile(r"\b(?:serves|servings?|makes|feeds)\W{0,3}(?:about )?(\d+(?: ?[-–] ?\d+)?)")
_YIELD = re.compile(r"\b(?:makes|yields?)\W{0,3}(?:about )?(\d[^|.;,]{0,40}[^\s|.;,])")


def labelled_facts(text: str) -> dict[str, str]:
    """The values in a line such as "Prep: 10 min | Serves 4", by their labels."""
    found = [_LABELLED.fullmatch(piece.strip()) for piece in re.split(r"[|·•]", text[:500])]
    facts = {fact[1]: fact[2] for fact in found if fact and field_of(fact[1]) in _FIELDS}
    is_instruction = any(
        field_of(key) in ("prep", "cook") and not re.match(r"\D{0,8}\d", v) for key, v in facts.items()
    )
    return {} if is_instruction else facts


def minutes_and_servings(lines: Sequence[str]) -> tuple[int | None, str]:
    """The total time, stated or added up, and the servings."""
    text = " | ".join(lines).lower()
    times, servings = _TIME.findall(text), _YIELD.search(text) or _SERVINGS.search(text)
    stated = [time for total, time in times if total][:1] or [time for _, time in times]
    return sum(parse_minutes(time) or 0 for time in stated) or None, servings[1] if servings else ""
