from html.parser import HTMLParser

import pytest

from recipe_search.recipe import Recipe, title_case
from recipe_search.search.results import Hit
from recipe_search.ui import wording
from recipe_search.ui.render import TEMPLATES


def card(hit):
    return str(TEMPLATES.get_template("cards.html").module.card(hit, "?recipe=1"))


def tags_in(html):
    found = []
    parser = HTMLParser()
    parser.handle_starttag = lambda tag, attributes: found.append((tag, dict(attributes)))
    parser.feed(html)
    return found


@pytest.mark.parametrize(
    ("name", "shown"),
    [
        ("the best  mac and cheese", "The Best Mac and Cheese"),
        ("mom s crème brûlée", "Mom’s Crème Brûlée"),
        ("easy s mores", "Easy S Mores"),
        ("grandma's 7up cake", "Grandma's 7up Cake"),
        ("BBQ ribs for two", "BBQ ribs for two"),
    ],
)
def test_only_lower_case_titles_are_put_in_title_case(name, shown):
    assert title_case(name) == shown


@pytest.mark.parametrize(
    ("minutes", "shown"), [(5, "5 min"), (60, "1 hr"), (75, "1 hr 15 min"), (4320, "3 days")]
)
def test_durations(minutes, shown):
    assert wording.duration(minutes) == shown


@pytest.mark.parametrize(
    "url",
    ["", "javascript:alert(1)", " JavaScript://x/%0Aalert(1)", "data:text/html,x", "//site.test", "http://["],
)
def test_only_web_addresses_become_links(url):
    assert "View on" not in card(Hit(Recipe("Soup", (), url=url), 1))


def test_every_field_stays_text_and_no_image_is_fetched():
    markup = '"><img src=x onerror=alert(1)>'
    texts = dict.fromkeys(("name", "description", "servings", "notes"), markup)
    lists = dict.fromkeys(("ingredients", "steps", "tags"), (markup,))
    recipe = Recipe(**texts, **lists, url=f"https://site.test/{markup}", image="https://site.test/soup.jpg")
    found = tags_in(card(Hit(recipe, 1, (markup,), (markup,))))
    assert "img" not in [tag for tag, _ in found]
    assert [attributes["href"] for tag, attributes in found if tag == "a" and "rel" in attributes] == [
        recipe.url
    ]


def test_a_card_says_when_the_cook_has_everything():
    recipe = Recipe("Toast", ("bread", "butter"))
    assert "You have everything" in card(Hit(recipe, 1, has_everything=True))
    assert "You have everything" not in card(Hit(recipe, 1, missing=("butter",)))


def test_a_food_com_card_reads_as_prose_and_drops_filing_tags():
    tags = ("time-to-make", "course", "main-ingredient", "cuisine", "preparation", "occasion", "italian")
    recipe = Recipe(
        "pasta", ("pasta",), description="so good. i make it weekly", tags=tags, rating=4.25, votes=1
    )
    html = card(Hit(recipe, 1))
    assert "So good. I make it weekly" in html
    assert "4.2 from 1 rating<" in html
    assert "<li>italian</li>" in html
    assert "time-to-make" not in html
