"""Cooklang, which marks the ingredients inside the steps: "Crack @eggs{3} into a #bowl"."""

import re

from recipe_search.limits import TEXT_BYTES
from recipe_search.recipe import Passage
from recipe_search.sources.batch import Link
from recipe_search.sources.formats.front_matter import split_front_matter
from recipe_search.sources.problem import UnreadableError
from recipe_search.sources.records.columns import Columns, field_of
from recipe_search.sources.records.leftovers import with_further_food
from recipe_search.sources.source import Found, Record, Source

_COMMENT = re.compile(r"\[-(?:(?!\[-).)*?-\]|^[ \t]*--[^\n]*\n|--[^\n]*", re.S | re.M)
_HEADING = re.compile(r"(#{1,6}) +([^@]+)")
_MARKED = re.compile(
    r"(?<!\w)(?P<mark>[@#~])(?P<modifiers>[@&?+-]{0,3})"
    r"(?:(?P<words>(?! )[^@#~{}\n]{0,100})\{(?P<amount>[^{}\n]{0,100})\}(?:\((?P<note>[^()\n]{0,200})\))?"
    r"|(?P<word>(?:[^\W\d]\w*|(?<=@)\d+[^\W\d]{2}\w*|(?<=@)[\u2600-\u27bf\U0001f300-\U0001faff]+\ufe0f?)(?:[-'’]\w+)*))"
)


def is_cooklang(text: str) -> bool:
    """Whether a Markdown file's body marks its ingredients as Cooklang does."""
    return any(found["mark"] == "@" and found["amount"] is not None for found in _MARKED.finditer(text))


def read_cooklang(source: Source, columns: Columns) -> Found:
    values, body = split_front_matter(source.text(TEXT_BYTES).replace("\u00a0", " "))
    notes, prose = [], []
    for line in map(str.strip, _COMMENT.sub("", body).split("\n")):
        if line.startswith(">>"):
            key, _, value = line[2:].partition(":")
            values[key.strip()] = value.strip()
        elif line.startswith(">"):
            notes.append(line[1:].strip())
        elif title := _HEADING.fullmatch(line):
            if title[1] == "#" and not any(field_of(key) == "name" for key in values):
                values["title"] = title[2]
            prose.append("")
        else:
            prose.append("" if line.startswith(("=", "```", "![")) else line.removesuffix("\\"))

    text = "\n".join(prose)
    marked = [
        found for found in _MARKED.finditer(text) if found["mark"] == "@" and "&" not in found["modifiers"]
    ]
    if not marked:
        raise UnreadableError("it marks no ingredients. Cooklang writes them as @eggs{3}.")
    steps = [" ".join(step.split()) for step in _MARKED.sub(_as_prose, text).split("\n\n")]
    if not any(field_of(key) == "name" and value for key, value in values.items()):
        values["title"] = source.path.stem
    fields = {"ingredients": list(map(_ingredient, marked)), "steps": steps}
    stated = {f"stated {key}" if key in fields else key: value for key, value in values.items()}
    links = [Link(_ingredient(found), _name(found)) for found in marked if _is_a_recipe(found)]
    comments = (found[0].strip("[-] \t\n") for found in _COMMENT.finditer(body))
    passages = [
        Passage(text, "outside", "a comment") for text in with_further_food(comments, fields["ingredients"])
    ]
    yield Record({"notes": notes} | stated | fields | {"other_text": passages}, links=tuple(links))


def _is_a_recipe(found: re.Match[str]) -> bool:
    return "@" in found["modifiers"] or (found["words"] or "").startswith(("./", "../"))


def _name(found: re.Match[str]) -> str:
    name = (found["word"] or found["words"]).partition("|")[0].strip()
    return (
        name.rpartition("/")[2].removesuffix(".cook") if name.startswith(".") else name
    )  # another recipe, by its path


def _amount(found: re.Match[str]) -> str:
    return " ".join((found["amount"] or "").replace("%", " ").replace("*", "").lstrip("= ").split())


def _ingredient(found: re.Match[str]) -> str:
    line = ", ".join(filter(None, (f"{_amount(found)} {_name(found)}".strip(), found["note"])))
    return f"{line} (optional)" if "?" in found["modifiers"] else line


def _as_prose(found: re.Match[str]) -> str:
    return _amount(found) or _name(found) if found["mark"] == "~" else _name(found)
