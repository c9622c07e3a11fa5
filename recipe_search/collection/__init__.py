"""Storing recipes, and the `Collection` that searches them."""
