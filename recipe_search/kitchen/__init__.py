"""Answers about one recipe."""
