import pytest

from recipe_search import Collection, Recipe


@pytest.fixture(scope="session")
def with_starter(starter):
    """Search some recipes among the starter's, so that they have real competition."""
    return lambda *recipes: Collection.in_memory([*starter.recipes(), *recipes], "test")


@pytest.fixture
def soups():
    return [
        Recipe("Leek Soup", ("3 leeks", "2 potatoes", "1 litre vegetable stock"), id="leek", minutes=30),
        Recipe("Crème de tomate", ("1 kg tomatoes", "100 ml cream"), id="tomato", rating=4.5, votes=12),
        Recipe("Ham and Pea Soup", ("1 ham hock", "300 g split peas"), id="ham", steps=("Simmer.",)),
    ]
