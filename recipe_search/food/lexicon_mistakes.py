"""Finding the mistakes that a contributor can make in the lexicon's files."""

from collections.abc import Iterator
from pathlib import Path

from recipe_search.food.lexicon import FOLDER, ROOT, Lexicon, read_entries, read_table
from recipe_search.food.own_lexicon import FIELDS, GROUPS, REFERENCES
from recipe_search.text.words import keys


def lexicon_mistakes(folder: Path = FOLDER) -> Iterator[str]:
    """One line for each mistake, naming the file and the food."""
    written = list(read_entries(folder))
    lexicon = Lexicon({name: entry for _, name, entry in written}, read_table("words", folder))
    owners: dict[tuple[str, ...], int] = {}
    for place, (file, name, entry) in enumerate(written):
        where, food = f"{file}: {name}", lexicon.foods[name]
        for spelling in (name, *entry.get("aka", ())):
            if (owner := owners.setdefault(keys(spelling), place)) != place:
                yield f"{where}: '{spelling}' already names {written[owner][1]} in {written[owner][0]}"
            if spelling != spelling.lower():
                yield f"{where}: write '{spelling}' in lower case"
        for field in entry.keys() - FIELDS.keys():
            yield f"{where}: unknown key '{field}'"
        if food.group not in GROUPS:
            yield f"{where}: unknown group '{food.group}'"
        for field in REFERENCES:
            for reference in entry.get(field, ()):
                if (other := lexicon.find(reference)) is None:
                    if reference != ROOT:
                        yield f"{where}: '{reference}' in {field} is not a food"
                elif field == "is" and (name in other.lineage or other.name not in food.lineage):
                    yield f"{where}: is its own ancestor through '{reference}'"
                elif field == "lacks" and other.name in lexicon.contents(food).has:
                    yield f"{where}: lacks '{reference}' but has it through a parent or a part"
