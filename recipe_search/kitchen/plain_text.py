"""A recipe as text to read, copy or paste back in."""

from collections.abc import Iterator

from recipe_search.recipe import Recipe, title_case


def text_lines(recipe: Recipe) -> Iterator[str]:
    """The lines of the recipe as plain text, with empty ones between its parts."""
    yield title_case(recipe.name)
    if recipe.description:
        yield from ("", *recipe.description.splitlines())
    facts = {"Servings": recipe.servings, "Total time": recipe.minutes and f"{recipe.minutes} minutes"}
    if stated := [f"{label}: {value}" for label, value in facts.items() if value]:
        yield from ("", *stated)
    yield from ("", "Ingredients")
    yield from (line if line.endswith(":") else f"- {line}" for line in recipe.ingredients)
    if recipe.steps:
        yield from ("", "Method")
        yield from (f"{number}. {step}" for number, step in enumerate(recipe.steps, start=1))
    if notes := [*recipe.notes.splitlines(), *(p.text for p in recipe.other_text if p.kind == "unplaced")]:
        yield from ("", "Notes", *notes)
    if recipe.url:
        yield from ("", f"Source: {recipe.url}")
