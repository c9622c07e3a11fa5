import json
import quopri
import socket
from dataclasses import replace

import pytest

from recipe_search.errors import RecipeSearchError
from recipe_search.recipe import Passage, Recipe
from recipe_search.sources.read import read_recipes

SOUP = {"@type": "Recipe", "name": "Leek soup", "recipeIngredient": ["2 leeks", "1 l stock"]}
TEXT = json.dumps(SOUP)
PLAIN = Recipe("Leek soup", ("2 leeks", "1 l stock"))


@pytest.fixture(autouse=True)
def no_network(monkeypatch):
    monkeypatch.setattr(socket, "getaddrinfo", lambda *args, **kwargs: pytest.fail("a host was looked up"))


def page(*scripts, head="", body=""):
    tags = "".join(f'<script type="application/ld+json">{script}</script>' for script in scripts)
    return f"<!DOCTYPE html><html><head>{head}{tags}</head><body>{body}</body></html>"


MARKUP = {
    "list": [json.dumps([{"@type": "WebSite", "name": "Blog"}, SOUP])],
    "graph": [json.dumps({"@graph": [{"@type": "Person"}, SOUP | {"@type": ["Recipe", "NewsArticle"]}]})],
    "main entity": [json.dumps({"@type": "WebPage", "mainEntity": SOUP})],
    "repeated, among others": ["{oops", '{"@type": "Recipe", "name": "See also"}', TEXT, TEXT],
    "markup in values": [TEXT.replace("2 leeks", "<b>2</b>&amp;nbsp;leeks")],
    "raw line break": [TEXT.replace("2 leeks", "2\nleeks")],
    "trailing commas": [TEXT.replace("]}", ",],}")],
    "wrapped": [f"//<![CDATA[\n{TEXT};\n//]]>"],
    "wrapped list": [f"<!-- [{TEXT}] -->"],
    "comment": [TEXT.replace('"name"', '\n// the title\n"name"')],
    "bad escape": [TEXT.replace("leeks", "lee\\ks")],
    "stray quotes": [TEXT.replace('"name"', '"author": "Al "Chef" Li, 9" tall", "name"')],
    "escaped whole": [TEXT.replace('"', "&quot;")],
}


@pytest.mark.parametrize("markup", MARKUP)
def test_json_ld(one, markup):
    assert one("soup.html", page(*MARKUP[markup])) == PLAIN


def test_every_field_survives(one):
    recipe = SOUP | {
        "description": "<p>Warm &amp; green.</p>",
        "recipeInstructions": [
            {
                "@type": "HowToSection",
                "name": "Base",
                "itemListElement": [{"@type": "HowToStep", "text": "Chop."}],
            },
            "<p>Simmer.</p><p>Blend.</p>",
        ],
        "prepTime": "PT10M",
        "cookTime": "PT20M",
        "recipeYield": ["4", "4 bowls"],
        "recipeCuisine": "Welsh",
        "suitableForDiet": "https://schema.org/VeganDiet",
        "nutrition": {"calories": "180 kcal"},
        "aggregateRating": {"ratingValue": "9", "bestRating": "10", "reviewCount": 7},
        "image": {"@id": "#photo"},
    }
    graph = {"@graph": [recipe, {"@id": "#photo", "url": "https://example.org/s.jpg"}]}
    head = '<link rel="canonical" href="https://example.org/soup">'
    assert one("soup.html", page(json.dumps(graph), head=head)) == Recipe(
        PLAIN.name,
        PLAIN.ingredients,
        steps=("Chop.", "Simmer.", "Blend."),
        description="Warm & green.",
        tags=("Welsh", "Vegan"),
        minutes=30,
        rating=4.5,
        votes=7,
        calories=180,
        servings="4 bowls",
        image="https://example.org/s.jpg",
        url="https://example.org/soup",
        rated_source=True,
    )


def test_microdata(one):
    body = """<div itemscope itemtype="http://schema.org/Recipe"><h1 itemprop="name">Leek soup</h1>
        <p itemprop="author" itemscope itemtype="http://schema.org/Person">
        <span itemprop="name">Al</span></p>
        <li itemprop="recipeIngredient"><b>2</b>\n leeks</li>
        <li itemprop="recipeIngredient">1 l stock</li></div>"""
    assert one("soup.htm", page(body=body)) == PLAIN


def test_a_known_site_is_read_by_its_own_scraper(one, monkeypatch):
    import recipe_scrapers

    class Scraper(recipe_scrapers.AbstractScraper):
        @classmethod
        def host(cls):
            return "example.org"

        def ingredients(self):
            return [line.text for line in self.soup.select(".need")]

    monkeypatch.setitem(recipe_scrapers.SCRAPERS, "example.org", Scraper)
    head = '<meta property="og:url" content="https://example.org/soup">'
    recipe = one("soup.html", page(TEXT, head=head, body='<i class="need">3 leeks</i>'))
    assert (recipe.name, recipe.ingredients) == ("Leek soup", ("3 leeks",))
    assert one("soup.html", page(TEXT, head=head)).ingredients == PLAIN.ingredients


def test_a_page_without_markup_is_read_by_its_headings_with_a_warning(load):
    body = """<nav><li>Home</li></nav><h1>Leek soup</h1><h2>Ingredients</h2><ul><li>2 leeks<li>1 l stock</ul>
        <h2>Comments</h2><p>Add bacon</p>"""
    recipes, (warning,) = load("soup.html", page(body=body))
    assert recipes == [replace(PLAIN, other_text=(Passage("Add bacon", "outside"),))] and not warning.skipped


def test_absurd_microdata_does_not_hold_up_the_page(one):
    body = "<div itemscope itemprop=a>" * 200 + "<p itemprop=b>x</p>" * 2000
    assert one("soup.html", page(TEXT, body=body)) == PLAIN
    with pytest.raises(RecipeSearchError, match="no recipe"):
        one("soup.html", page(body=body))


def test_a_declared_encoding(one):
    text = page(TEXT.replace("Leek soup", "Żurek śląski"), head='<meta charset="iso-8859-2">')
    assert one("soup.html", text.encode("iso-8859-2")).name == "Żurek śląski"


def test_the_folder_saved_beside_a_page_is_passed_over(write):
    write("saved/soup_files/advert.html", page())
    assert read_recipes(write("saved/soup.html", page(TEXT)).parent, on_problem=pytest.fail) == [PLAIN]


def test_an_unrelated_page_is_refused(load):
    with pytest.raises(RecipeSearchError, match=r"news\.html: no recipe"):
        load("news.html", page(body="<h1>News</h1><ul><li>Rain</li></ul>"))


def test_real_pages(real_data):
    pages = sorted((real_data / "imports/pages").glob("*.html"))
    assert pages
    for path in pages:
        expected = json.loads(path.with_suffix(".expected.json").read_text(encoding="utf-8"))
        (recipe,) = read_recipes(path)
        assert (recipe.name, list(recipe.ingredients)) == (expected["title"], expected["ingredients"])


def test_references_in_lists_a_range_of_time_and_angle_brackets(one):
    recipe = SOUP | {
        "recipeIngredient": ["2 leeks &lt;optional: 2 anchovies&gt;", {"@id": "#ham"}, "## Topping"],
        "recipeInstructions": [
            {"@id": "#one"},
            {"@type": "HowToSection", "itemListElement": [{"@id": "#two"}]},
        ],
        "totalTime": {"@type": "Duration", "minValue": "PT20M", "maxValue": "PT30M"},
    }
    texts = {"#ham": "ham", "#one": "Chop.", "#two": "Simmer."}
    found = one("a.json", {"@graph": [recipe, *({"@id": key, "text": text} for key, text in texts.items())]})
    assert found.ingredients == ("2 leeks <optional: 2 anchovies>", "ham")
    assert (found.steps, found.minutes) == (("Chop.", "Simmer."), 30)


def test_a_page_saved_as_one_file(one):
    html = page(json.dumps(SOUP | {"name": "Crème de poireaux"}, ensure_ascii=False))
    archive = (
        b'From: <Saved>\r\nMIME-Version: 1.0\r\nContent-Type: multipart/related; boundary="B"\r\n\r\n'
        b"--B\r\nContent-Type: text/html\r\nContent-Transfer-Encoding: quoted-printable\r\n"
        b"Content-Location: https://example.org/soup\r\n\r\n"
        + quopri.encodestring(html.encode())
        + b"\r\n--B--"
    )
    recipe = one("soup.mhtml", archive)
    assert (recipe.name, recipe.url) == ("Crème de poireaux", "https://example.org/soup")


@pytest.mark.parametrize(
    ("head", "top"),
    [
        ("", "<header><h1>Ann's Kitchen</h1></header><h2>Leek soup</h2>"),
        ("", "<h1>Ann's Kitchen</h1><p>Home cooking</p><h1>Leek soup</h1>"),
        ("<title>Ann's Kitchen | Leek soup</title>", "<h1>Ann's Kitchen</h1><h2>Leek soup</h2><h2>Why</h2>"),
        ("<title>Leek soup - Ann's Kitchen</title>", "<h1><a href='/'>Ann's Kitchen</a></h1>"),
        ("<title>Leek soup</title>", "<h1>Leek soup</h1><h2>Why I love it</h2>"),
        ("", "<h1>Leek soup</h1><h2>Why I love it</h2>"),
    ],
)
def test_a_page_without_markup_is_not_named_after_its_site(load, head, top):
    body = f"{top}<h3>Ingredients</h3><div>2 leeks<br>1 l stock</div>"
    (recipe,), _ = load("a.html", page(head=head, body=body))
    assert (recipe.name, recipe.ingredients) == (PLAIN.name, PLAIN.ingredients)


def test_every_recipe_of_a_page_without_markup(load):
    parts = (
        f"<h2>{n}</h2><h3>Ingredients</h3><li>{n}</li><h3>Method</h3><p>Warm.</p>" for n in ("Tea", "Milk")
    )
    recipes, _ = load("a.html", page(body="<h1>Two drinks</h1>" + "".join(parts)))
    assert [(recipe.name, recipe.ingredients) for recipe in recipes] == [
        ("Tea", ("Tea",)),
        ("Milk", ("Milk",)),
    ]


def test_a_list_that_the_markup_leaves_out_is_mentioned(load):
    body = "<h2>Ingredients</h2><li>2 leeks</li><h2>Ingredients</h2><li>1 loaf</li>"
    recipes, (warning,) = load("a.html", page(TEXT, body=body))
    assert recipes == [PLAIN] and "2 lists" in warning.reason
