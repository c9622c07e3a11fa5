"""`python -m recipe_search`, which is the same as `recipe-search`."""

from recipe_search.cli.main import main

main()
