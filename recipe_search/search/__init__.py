"""Retrieving, ranking, explaining and comparing."""
