"""Saved web pages. Only the saved text is read: nothing is fetched."""

import html
import re
import warnings
from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import Any

from recipe_search.limits import PAGE_BYTES
from recipe_search.sources.formats import schema_org
from recipe_search.sources.formats.json_text import parse_json
from recipe_search.sources.free_text.outline import Block, outline_records
from recipe_search.sources.problem import UnreadableError
from recipe_search.sources.records.columns import Columns
from recipe_search.sources.records.values import Object, pick, text_of
from recipe_search.sources.source import Found, Record, Source

_MOST_MICRODATA = 3_000
_DEEPEST_MICRODATA = 20
_ADDRESSES = "//link[@rel='canonical']/@href | //meta[@property='og:url' or @name='og:url']/@content"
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
    """Ask the site's own scraper, then the page's schema.org markup, and last its headings."""
    text = source.text(PAGE_BYTES)
    page = _parse(text)
    is_sane = _has_sane_microdata(page)
    recipes = _with_ingredients(_json_ld(page)) or _with_ingredients(_microdata(page) if is_sane else ())
    first = recipes[0] if recipes else {}
    addresses = [*page.xpath(_ADDRESSES), *_SAVED_FROM.findall(text[:2000]), text_of(first.get("url"))]
    url = next((str(address).strip() for address in addresses if re.match(r"\s*https?://", address)), "")

    if url and is_sane:
        recipes = _with_ingredients([_scraped(text, url, first)]) or recipes
    if not recipes and (recipes := outline_records(list(_blocks(page)))[:1]):
        yield source.problem(
            "it has no recipe markup, so it was read by its headings. Check it.", skipped=False
        )
    if not recipes:
        raise UnreadableError("no recipe was found in this page. Copy the recipe into a text file instead.")
    title = text_of(page.xpath("string(//h1)")) or text_of(page.findtext(".//title"))
    for recipe in recipes:
        yield Record(
            recipe | {"name": recipe.get("name") or " ".join(title.split()), "url": url or recipe.get("url")}
        )


def _parse(text: str) -> Any:
    import lxml.etree
    import lxml.html

    try:
        return lxml.html.document_fromstring(
            text.encode(), lxml.html.HTMLParser(encoding="utf-8", huge_tree=True)
        )
    except lxml.etree.LxmlError:
        raise UnreadableError("the page is empty. Save it again.") from None


def _with_ingredients(recipes: Iterable[Object]) -> list[Object]:
    """Pages repeat their recipe, and mark up links to others as recipes too."""
    distinct: dict[str, Object] = {}
    for recipe in recipes:
        if text_of(pick(recipe, "recipeIngredient", "ingredients", "recipeIngredients")):
            name = text_of(recipe.get("name"))
            distinct[name] = recipe | {key: value for key, value in distinct.get(name, {}).items() if value}
    return list(distinct.values())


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


def _blocks(page: Any) -> Iterator[Block]:
    """The page's headings, list items and paragraphs, from its title on."""
    for unwanted in page.xpath("//script | //style | //nav | //footer | //aside | //button"):
        unwanted.drop_tree()
    for element in page.iter("h1", "h2", "h3", "h4", "h5", "h6", "li", "p"):
        if next(element.iterancestors("li", "p"), None) is None and (
            text := " ".join(element.text_content().split())
        ):
            if element.tag == "li":
                yield Block("number" if element.getparent().tag == "ol" else "bullet", text)
            else:
                yield (
                    Block("paragraph", text)
                    if element.tag == "p"
                    else Block("heading", text, int(element.tag[1]))
                )
