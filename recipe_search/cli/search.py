"""The `search` and `compare` commands."""

import shlex
import sys
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from recipe_search.cli.terminal import print_json, printable, shown_progress, tell
from recipe_search.collection.collection import Collection
from recipe_search.errors import RecipeSearchError
from recipe_search.recipe import title_case
from recipe_search.search.rerank import download_megabytes
from recipe_search.search.results import Hit, Results

CollectionName = Annotated[
    str | None, typer.Option("--collection", help="By default the one built last, else starter.")
]
Count = Annotated[int, typer.Option("-k", help="How many results.")]
AsJson = Annotated[bool, typer.Option("--json", help="Print JSON Lines.")]


def search(
    query: Annotated[str | None, typer.Argument(help="What you want to cook, in your own words.")] = None,
    queries: Annotated[Path | None, typer.Option(help="A file of queries, one a line; - for stdin.")] = None,
    collection: CollectionName = None,
    k: Count = 10,
    diet: Annotated[list[str] | None, typer.Option(help="Such as vegan or gluten-free. Repeatable.")] = None,
    exclude: Annotated[list[str] | None, typer.Option(help="A food to rule out. Repeatable.")] = None,
    max_minutes: Annotated[int | None, typer.Option(help="The longest total time.")] = None,
    max_calories: Annotated[int | None, typer.Option(help="The most calories in a serving.")] = None,
    facet: Annotated[
        list[str] | None, typer.Option(help="Such as dessert, thai or summer. Repeatable.")
    ] = None,
    min_rating: Annotated[float | None, typer.Option(help="The lowest mean rating, 0 to 5.")] = None,
    min_votes: Annotated[int | None, typer.Option(help="The fewest ratings.")] = None,
    rerank: Annotated[
        bool, typer.Option("--rerank", help="Re-order the best with a transformer (fetches 469 MB once).")
    ] = False,
    sort: Annotated[str, typer.Option(help="relevance, rating or time.")] = "relevance",
    offset: Annotated[int, typer.Option(help="Skip this many results.")] = 0,
    ignore: Annotated[
        list[str] | None, typer.Option(help="The key of a reading to undo. Repeatable.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Search a collection by meaning."""
    filtered = bool(diet or exclude or max_minutes or max_calories or facet)
    if (query is not None and queries) or (query is None and not queries and not filtered):
        raise RecipeSearchError(
            'Give a query or --queries FILE, for example: recipe-search search "lentil soup"'
        )
    batch = _read_queries(queries) if queries else None
    if rerank and (size := download_megabytes()):
        tell(f"Re-ranking needs a download of up to {size} MB. This happens once.")
    ask = partial(
        _open(collection, graph=batch is not None).search,
        k=k,
        diets=diet or (),
        exclude=exclude or (),
        max_minutes=max_minutes,
        min_rating=min_rating,
        min_votes=min_votes,
        rerank=rerank,
        max_calories=max_calories,
        facets=facet or (),
        sort=sort,
        offset=offset,
        ignore=ignore or (),
    )
    show = (
        (lambda results: print_json(results.to_dict()))
        if as_json
        else partial(_print_results, first=offset + 1)
    )
    if batch is None:
        show(ask(query or ""))
        return
    ask("soup")  # A wrong option is the command's mistake, not each query's.
    for number, line in enumerate(batch, start=1):
        try:
            show(ask(line))
        except RecipeSearchError as error:
            print_json({"error": str(error)}) if as_json else tell(f"{queries}, line {number}: {error}")


def compare(
    query: Annotated[str, typer.Argument(help="The query to give to all four runs.")],
    collection: CollectionName = None,
    k: Count = 5,
    as_json: AsJson = False,
) -> None:
    """Show what runs 1-4 each find, side by side."""
    from recipe_search.search.compare import compare as compare_runs

    opened = _open(collection)
    with shown_progress() as progress:
        comparison = compare_runs(query, opened, k, progress).to_dict()
    if as_json:
        print_json(comparison)
        return
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    table = Table("", *comparison["runs"])
    for rank, hits in enumerate(zip(*comparison["runs"].values(), strict=False), start=1):
        table.add_row(str(rank), *(Text(printable(title_case(hit["name"]))) for hit in hits))
    for note in comparison["notes"]:
        print(printable(note))
    Console().print(table)


def _open(name: str | None, graph: bool = True) -> Collection:
    with shown_progress() as progress:
        return Collection.open(name, progress=progress, graph=graph)


def _read_queries(path: Path) -> list[str]:
    from recipe_search.sources.decoding import detect_encoding

    try:
        data = sys.stdin.buffer.read() if str(path) == "-" else path.read_bytes()
    except OSError as error:
        raise RecipeSearchError(
            f"{path}: {error.strerror}. Name a text file with one query a line."
        ) from error
    text = data.decode(detect_encoding(data), errors="replace").lstrip("\ufeff")
    if not text.strip():
        raise RecipeSearchError(f"{path} is empty. Put one query on each line.")
    return text.replace("\r\n", "\n").replace("\r", "\n").removesuffix("\n").split("\n")


def _print_results(results: Results, first: int) -> None:
    chips = "".join(f" [{chip.label}]" for chip in results.understood.chips)
    lines = [f"{results.query} (in {results.collection}){chips}"]
    if results.ignored:
        lines.append(f"Ignored: {' '.join(results.ignored)}")
    lines += results.notes
    lines += [f"{offer.label}: add --ignore {shlex.quote(offer.key)}" for offer in results.offers]
    for rank, hit in enumerate(results.hits, start=first):
        lines += _describe(f"{rank:>3}.", hit)
    if results.near_misses:
        lines.append("These do not fit as written, but would with one swap:")
        lines += [line for hit in results.near_misses for line in _describe("   -", hit)]
    print(*map(printable, lines), sep="\n", end="\n\n")


def _describe(mark: str, hit: Hit) -> Iterator[str]:
    recipe = hit.recipe
    facts = [
        f"{recipe.minutes} min" if recipe.minutes else "",
        f"★ {recipe.rating:.1f}" + (f" ({recipe.votes})" if recipe.votes else "") if recipe.rating else "",
        *hit.figures,
        recipe.url,
        f"id: {recipe.id}",
    ]
    yield "  ".join(filter(None, [f"{mark} {title_case(recipe.name)}", *facts]))
    if hit.swap:
        yield f"     Swap: {hit.swap}"
    if hit.has_everything:
        yield "     You have everything"
    if hit.missing:
        yield f"     Also needs: {'; '.join(hit.missing)}"
    if hit.doubts:
        yield f"     Check: {'; '.join(hit.doubts)}"
