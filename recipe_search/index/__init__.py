"""Vectors, keywords and filters: arrays in, positions out."""
