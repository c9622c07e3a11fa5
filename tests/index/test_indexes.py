import bm25s
import numpy as np
import pytest

from recipe_search import Recipe
from recipe_search.analysis.analysis import analyse
from recipe_search.index.analyses import Analyses
from recipe_search.index.graph import build_graph
from recipe_search.index.index import extract
from recipe_search.index.keywords import KeywordIndex, idf
from recipe_search.index.postings import HEAD, INGREDIENT, TITLE
from recipe_search.index.vectors import Neighbours, VectorIndex
from recipe_search.models.encoders import fast_encoder
from recipe_search.models.static import recipe_words, unit
from recipe_search.paths import ASSETS
from recipe_search.progress import silent
from recipe_search.recipe import Passage


@pytest.fixture(scope="module")
def index():
    chance = np.random.default_rng(0)
    vectors = unit((chance.normal(size=(6_000, 12)) @ chance.normal(size=(12, 32))).astype(np.float32))
    return VectorIndex(vectors, build_graph(vectors, silent), exact_up_to=20)


@pytest.mark.parametrize("share", [1.0, 0.3, 0.02, 0.001, 0.0])
def test_neighbours_agree_with_exact_search_under_any_filter(index, share):
    allowed = np.random.default_rng(1).random(len(index.vectors)) < share
    for query in index.vectors[:20]:
        exact = [p for p in np.argsort(-index.vectors @ query) if allowed[p]][:10]
        found = Neighbours(index, query).among(allowed, 10)
        assert allowed[found].all()
        assert set(exact) <= set(found)


def test_keywords_know_their_fields_and_forms():
    index = KeywordIndex(
        extract([Recipe("Leek Soup with Rye", ("2 leeks", "leek tops")), Recipe("Rye", ("soups",))])
    )
    assert index.fields("leek").tolist() == [TITLE | INGREDIENT, 0]
    assert index.fields("soup").tolist() == [TITLE | HEAD, INGREDIENT]
    assert index.fields("leek soup").tolist() == [TITLE, 0]


def test_a_stored_analysis_is_the_one_that_was_made(starter):
    unusual = Recipe(
        "Supper",
        (
            "Optional:",
            "vegan zorb",
            "ham or vegan bacon",
            "rice, not crab",
            "oats (may contain nuts)",
            "\ud83d é",
        ),
        steps=("Fry the chorizo.", "Anchovies?"),
        other_text=(Passage("2 eggs", "linked", "Mayo"), Passage("see pesto", "missing_link")),
    )
    recipes = [unusual, Recipe("Nothing", ()), *starter.recipes(range(200))]
    stored = Analyses(extract(recipes))
    assert [stored.of(place, recipe) for place, recipe in enumerate(recipes)] == list(map(analyse, recipes))


def test_rarity_is_weighed_as_bm25s_weighs_it():
    oracle = bm25s.BM25(k1=0.0, b=0.0)
    oracle.index([["leek"], ["leek", "rye"], ["pea"], ["pea"], ["pea"]], show_progress=False)
    assert oracle.get_scores(["leek"])[0] == pytest.approx(idf(2, 5))


def test_the_fast_encoder_matches_sentence_transformers(starter):
    from sentence_transformers import SentenceTransformer

    recipes = starter.recipes(range(0, 400, 40))
    model = SentenceTransformer(str(ASSETS / "models" / "fast"), device="cpu").float()
    theirs = model.encode([" ".join(recipe_words(recipe)) for recipe in recipes], normalize_embeddings=True)
    assert np.allclose(fast_encoder().encode_recipes(recipes), theirs, atol=1e-4)


def test_the_fast_encoder_is_small():
    assert sum(path.stat().st_size for path in (ASSETS / "models" / "fast").iterdir()) <= 16_000_000
