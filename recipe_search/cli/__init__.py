"""The `recipe-search` command: thin functions over the library."""
