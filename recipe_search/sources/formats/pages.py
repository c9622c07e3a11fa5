"""Saved web pages. Only the saved text is read: nothing is fetched."""

import html
import io
import re
import warnings
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from typing import Any

from recipe_search.limits import PAGE_BYTES
from recipe_search.sources.apps.html_exports import exported_records
from recipe_search.sources.formats import schema_org
from recipe_search.sources.formats.json_text import parse_json
from recipe_search.sources.formats.markdown import read_text
from recipe_search.sources.formats.page_text import count_lists, page_as_markdown
from recipe_search.sources.links import is_link
from recipe_search.sources.problem import UnreadableError
from recipe_search.sources.records.columns import Columns
from recipe_search.sources.records.values import Object, pick, text_of
from recipe_search.sources.source import Found, Record, Source, megabytes
from recipe_search.text.words import words

_MOST_ARCHIVE_BYTES = 2 * PAGE_BYTES
_MOST_MICRODATA = 3_000
_DEEPEST_MICRODATA = 20
_ADDRESSES = "//link[@rel='canonical']/@href | //meta[@property='og:url' or @name='og:url']/@content"
_NOT_XML = re.compile(r"[\x00-\x08\x0b-\x1f\ufffe\uffff]|&#(?:0*[12]?\d|0*3[01]|x0*1?[\da-f]);", re.I)
_SAVED_FROM = re.compile(r"(?:saved from url=\(\d+\)|^ url: )(https?://\S+)", re.M)
_SCRAPED = {
    "name": "title",
    "recipeIngredient": "ingredients",
    "recipeInstructions": "instructions_list",
    "description": "description",
    "totalTime": "total_time",
}
_SCRAPED_IF_MISSING = {
    "recipeYield": "yields",
    "image": "image",
    "recipeCategory": "category",
    "rating": "ratings",
}


def read_page(source: Source, columns: Columns) -> Found:
    return _read_html(source, source.text(PAGE_BYTES), columns)


def read_web_archive(source: Source, columns: Columns) -> Found:
    """A page saved as a single file, with its pictures: .mhtml."""
    import email
    import email.policy

    if source.size() > _MOST_ARCHIVE_BYTES:
        raise UnreadableError(
            f"it is larger than the limit of {megabytes(_MOST_ARCHIVE_BYTES)}. Save the page as HTML only."
        )
    message = email.message_from_binary_file(source.stream, policy=email.policy.compat32)
    for part in message.walk():
        if part.get_content_type() == "text/html" and isinstance(
            data := part.get_payload(decode=True), bytes
        ):
            page = replace(source, stream=io.BytesIO(data), kind=".html")
            return _read_html(source, page.text(PAGE_BYTES), columns, str(part.get("Content-Location", "")))
    raise UnreadableError("it holds no page. Save the page again.")


def _read_html(source: Source, text: str, columns: Columns, saved_from: str = "") -> Found:
    """Ask the site's own scraper, then the page's schema.org markup, and last its headings."""
    page = _parse(text)
    if exported := exported_records(page):
        yield from map(Record, exported)
        return
    is_sane = _has_sane_microdata(page)
    recipes = _with_ingredients(_json_ld(page)) or _with_ingredients(_microdata(page) if is_sane else ())
    first = recipes[0] if recipes else {}
    addresses = [*page.xpath(_ADDRESSES), *_SAVED_FROM.findall(text[:2000]), text_of(first.get("url"))]
    url = next((str(link).strip() for link in (*addresses, saved_from, source.origin) if is_link(link)), "")

    if url and is_sane and (scraped := _with_ingredients([_scraped(text, url, first)])):
        recipes = scraped + recipes[1:]
    if not recipes:
        yield from _read_headings(source, page, url, columns)
        return
    title = text_of(page.xpath("string(//h1)")) or text_of(page.findtext(".//title"))
    for recipe in recipes:
        name = recipe.get("name") or " ".join(title.split())
        yield Record({"@type": "Recipe"} | recipe | {"name": name, "url": url or recipe.get("url")})
    if len(recipes) < (lists := count_lists(page)):
        yield source.problem(
            f"it has {lists} lists of ingredients, but markup for only {len(recipes)}. "
            "If a recipe is missing, copy it into a text file.",
            skipped=False,
        )


def _read_headings(source: Source, page: Any, url: str, columns: Columns) -> Found:
    if not (text := page_as_markdown(page)):
        raise UnreadableError("no recipe was found in this page. Copy the recipe into a text file instead.")
    yield source.problem("it has no recipe markup, so it was read by its headings. Check it.", skipped=False)
    for found in read_text(source.converted(text, ".md"), columns):
        yield (
            found._replace(values={**found.values, "url": url})
            if url and isinstance(found, Record)
            else found
        )


def _parse(text: str) -> Any:
    import lxml.etree
    import lxml.html

    try:
        return lxml.html.document_fromstring(
            _NOT_XML.sub(" ", text).encode(), lxml.html.HTMLParser(encoding="utf-8", huge_tree=True)
        )
    except lxml.etree.LxmlError:
        raise UnreadableError("the page is empty. Save it again.") from None


def _with_ingredients(recipes: Iterable[Object]) -> list[Object]:
    """Pages repeat their recipe, and mark up links to others as recipes too."""
    distinct: list[Object] = []
    places: dict[str, tuple[int, set[str]]] = {}
    for recipe in recipes:
        if listed := text_of(pick(recipe, "recipeIngredient", "ingredients", "recipeIngredients")):
            name, said = text_of(recipe.get("name")), set(words(listed))
            place, said_before = places.get(name, (0, set()))
            if name in places and said <= said_before:
                distinct[place] = recipe | {key: value for key, value in distinct[place].items() if value}
            elif name in places and said >= said_before:
                distinct[place], places[name] = distinct[place] | recipe, (place, said)
            else:
                places[name] = (len(distinct), said)
                distinct.append(recipe)
    return distinct


def _json_ld(page: Any) -> Iterator[Object]:
    scripts = (script for script in page.iter("script") if "ld+json" in script.get("type", "").lower())
    return schema_org.recipes_in([_lenient_json(script.text or "") for script in scripts])


def _lenient_json(text: str) -> Any:
    """Sites write JSON from templates, so mend its usual faults one after another until it parses."""
    for mend in (
        str,
        lambda text: re.sub(r"\A(?:<!\[CDATA\[|[^\[{])*+", "", text[: text.rfind("}") + 1]),
        lambda text: text + "]" if text.startswith("[") else text,
        lambda text: re.sub(r"(?m)^[ \t]*//.*$", "", text),
        lambda text: re.sub(r",\s*+(?=[\]},])", "", text),
        lambda text: re.sub(r'(\\["\\/bfnrtu])|\\', r"\1", text),
        lambda text: re.sub(r'(?<=[\w ])"(?= ?\w)(?<![:,\[{ ] ")', r"\\\g<0>", text),
        html.unescape,
    ):
        with suppress(UnreadableError):
            return parse_json(text := mend(text))
    return None


def _has_sane_microdata(page: Any) -> bool:
    """extruct, which recipe-scrapers runs too, takes minutes on markup far beyond any real page's."""
    marked = page.xpath("//*[@itemprop or @itemscope]")
    if len(marked) > _MOST_MICRODATA:
        return False
    known = set(marked)
    return all(sum(above in known for above in node.iterancestors()) < _DEEPEST_MICRODATA for node in marked)


def _microdata(page: Any) -> Iterator[Object]:
    import extruct

    items = extruct.extract(page, syntaxes=["microdata"], uniform=True, errors="ignore")
    for recipe in schema_org.recipes_in(items.get("microdata")):
        name = recipe.get("name")
        yield recipe | {"name": name[0] if isinstance(name, list) else name}


def _scraped(text: str, url: str, marked_up: Object) -> Object:
    """What recipe-scrapers reads from a site that it knows, laid over the markup; else nothing."""
    from recipe_scrapers import scrape_html

    found: Object = {}
    # It refuses an unknown site, and a scraper fails in its own way on each field once its site has changed.
    with suppress(Exception), warnings.catch_warnings(action="ignore"):
        scraper = scrape_html(text, org_url=url)
        missing = {key: method for key, method in _SCRAPED_IF_MISSING.items() if not marked_up.get(key)}
        if marked_up.get("aggregateRating"):
            del missing["rating"]
        for key, method in (_SCRAPED | missing).items():
            with suppress(Exception):
                if value := getattr(scraper, method)():
                    found[key] = value
    if "recipeIngredient" not in found:
        return {}
    return {key: value for key, value in marked_up.items() if key != "ingredients"} | found
