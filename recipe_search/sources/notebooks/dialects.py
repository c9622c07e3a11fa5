"""Turn what Obsidian, Logseq, site generators and RecipeMD add to Markdown into the plain kind."""

import re
from textwrap import dedent
from typing import Any
from urllib.parse import quote

from recipe_search.text.headings import split_heading

WIKI = "wiki:"
"""What the address of a [[wiki link]] starts with, once it is an ordinary link."""

EMOJI_CODE = r":[a-z][a-z\d_-]{2,50}:"
"""A pattern for an emoji or icon written by its name, such as ":fish:" or ":material-clock:"."""

_QUERY = re.compile(
    r"^[ \t>]*```+ ?(?:dataview(?:js)?|query|base|tasks|button|meta-bind[\w-]*|mermaid)\b.*?(?:```+|\Z)",
    re.S | re.M,
)
_COMMENT = re.compile(r"%%((?:(?!%%).){0,5000}+)%%|<!--((?:(?!-->|<!--).){0,5000}+)-->", re.S)
_MACHINERY = re.compile(
    r"<%[^%]{0,500}%>|\{\{[^{}]{0,500}\}\}|\{%[^%]{0,500}%\}|`\$?=[^`\n]{0,200}`"  # templates
    r"|~~(?:[\w ]{1,20}: ?)?\d{1,3} ?(?:min(?:ute)?|h(?:ou)?r)s?~~"  # a time that was struck out
    r"| \^[\w-]{4,20}$|(?: |^|(?<=\)))\{[#:.][^{}\n]{0,80}\}$"  # anchors
    r"|(?<=\))\{:? ?(?:[#.]\w|[\w-]{1,20}=)[^{}\n]{0,200}\}"  # a link's or picture's attributes
    r"|\[\^[\w-]{1,20}\]:?|^--8<-- .*|^\[TOC\]$|^:{3,} *$"  # footnotes' marks, includes
    r"|^import [\w{}, ]{1,80} from ['\"].*"
    r"|==(?=[\w\[*])|(?<=[\w\])*])=="  # highlights
    r"|!\[\[[^\[\]|#]{0,300}\.(?!md)\w{3,4}(?:[|#][^\[\]]{0,300})?\]\]",  # pictures
    re.M,
)
_LOGSEQ = re.compile(
    r"^[ \t]+(?:(?:id|collapsed|heading|background-color|logseq\.[\w.-]+):: .*"
    r"|:LOGBOOK:|CLOCK: \[.*|:END:)\n?"
    r"|(?<=- )(?:TODO|DONE|DOING|LATER|NOW) ",
    re.M,
)
_HEADING = re.compile(r"^#{1,6} .*", re.M)
_ADMONITION = re.compile(
    r'^(?:(?:!!!|\?\?\?\+?) ([\w-]+)[a-z ]{0,20}?|===(?= "))(?: "(.*)")? *$'
    r"((?:\n(?:(?:    |\t).*|(?=\n)))*+)",
    re.M,
)
_COLON_FENCE = re.compile(r"^:{3,} ?(\w+)[ \[]?([^\]\n]*)\]?", re.M)
_WIKI_LINK = re.compile(r"!?\[\[([^\[\]|#\\]{0,200})(?:#[^\[\]|]{0,200})?(?:\\?\|([^\[\]]{0,200}))?\]\]")
_CALLOUT = re.compile(r"^[ \t]*(?:> ?\[!([\w-]+)[^\]\n]{0,40}\][+-]?|```ad-([\w-]+)(?:\ntitle:)?)(.*)", re.M)
_INLINE_FIELD = re.compile(r"[\[(](\w[\w -]{0,30}):: ?([^\[\]()\n]{0,100})[\])]")
_TYPED_BULLET = re.compile(r"^([ \t]*)(?:[•◦▪▫◾◽🔸🔹🔶🔷·▢□☐–]\ufe0f? ?|-(?=\d+ ?[a-zA-Z]|[a-zA-Z]))", re.M)
_TYPED_HEADING = re.compile(r"^(#{2,4}(?=[A-Za-z])|\A#(?=[A-Z][a-z]+(?: [\w'&-]+)+\n))", re.M)
_RULE = re.compile(r"\n[ \t]*\n(?:-{3,}|\*{3,}|_{3,})[ \t]*(?=\n|\Z)")
_ONLY_A_LINK = re.compile(r"[-*+] \[[^\[\]]+\]\([^()]+\)")
_LIST_OR_HEADING = re.compile(r"[-*+] |#|\s|$")


def has_query(text: str) -> bool:
    """Whether the note has its app list other notes."""
    return bool(_QUERY.search(text) or re.search(r"\.base(?:#[^\[\]]{0,80})?\]\]", text))


def comments_in(text: str) -> list[str]:
    return [" ".join((found[1] or found[2] or "").split()) for found in _COMMENT.finditer(text)]


def plain_markdown(text: str) -> str:
    """The text without comments, queries and pictures, and with links, call-outs and bullets as usual."""
    text = _MACHINERY.sub("", _COMMENT.sub("", _QUERY.sub("", text)))
    text = _ADMONITION.sub(_unindented, _COLON_FENCE.sub(r"> [!\1] \2", _LOGSEQ.sub("", text)))
    text = _HEADING.sub(_without_emoji_codes, text)
    text = re.sub(r"(?m)^(?:(!\[\[)|;(?=tags:))", lambda start: "- [[" if start[1] else "\n", text)
    text = _WIKI_LINK.sub(lambda link: f"[{_shown(link)}]({WIKI}{quote(link[1])})", text)
    text = _INLINE_FIELD.sub(r"\1: \2 |", _CALLOUT.sub(_callout, text))
    return _as_headings(_TYPED_HEADING.sub(r"\1 ", _TYPED_BULLET.sub(r"\1- ", text)))


def without_wiki_links(value: Any) -> Any:
    """A value of the front matter, with the words that its links show."""
    if isinstance(value, dict):
        return {key: without_wiki_links(item) for key, item in value.items()}
    return (
        list(map(without_wiki_links, value))
        if isinstance(value, list)
        else _WIKI_LINK.sub(_shown, str(value))
    )


def _shown(link: re.Match[str]) -> str:
    return link[2] or link[1].rpartition("/")[2].removesuffix(".md")


def _without_emoji_codes(heading: re.Match[str]) -> str:
    """Only headings lose them: in a list, ":fish:" may be the only word for the food."""
    plain = re.sub(f" {EMOJI_CODE}", "", heading[0])
    return plain if plain.strip("# ") else heading[0]


def _unindented(found: re.Match[str]) -> str:
    """MkDocs indents what is in a call-out or a tab, which Markdown would take for code."""
    kind, title, inside = found.groups("")
    return (f"> [!{kind}] {title}" if kind else f"\n{title}:") + f"\n{dedent(inside)}\n"


def _callout(found: re.Match[str]) -> str:
    """Only a call-out for the ingredients or steps is a heading: a tip's would swallow what follows it."""
    title = found[3].strip()
    if split_heading(title or found[1] or found[2])[0] in ("ingredients", "steps"):
        title = f"## {title or found[1] or found[2]}"
    elif title[-1:].isalpha() and ":" not in title:
        title += "."  # so that it is not taken for the recipe's
    return f"\n{title}\n" + ("" if found[1] else "\n```")


def _as_headings(text: str) -> str:
    """RecipeMD has rules where others have headings, its tags in italics and its yield in bold."""
    top, *parts = _RULE.split(text, maxsplit=2)
    listed = parts[0].strip().split("\n") if parts else []
    lines = (line.strip("#*_ ") for line in text.split("\n"))
    if (
        not any(line.startswith(("- ", "* ", "+ ")) for line in listed)
        or all(map(_ONLY_A_LINK.fullmatch, filter(None, listed)))
        or not all(map(_LIST_OR_HEADING.match, listed))
        or any(split_heading(line[:80])[0] == "ingredients" for line in lines)
    ):
        return text
    top = re.sub(r"(?m)^(\*\*|__)(\d[^*_\n]{0,80})\1 *$", r"Yield: \2", top)
    top = re.sub(r"(?m)^([*_])([^*_\s][^*_\n]{0,200}[^*_\n.!?])\1 *$", r"Tags: \2", top)
    groups = re.sub(r"(?m)^#+", "###", parts[0])
    return f"{top}\n\n## Ingredients{groups}\n\n## Method{''.join(parts[1:])}"
