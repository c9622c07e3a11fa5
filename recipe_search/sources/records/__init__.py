"""A record from any format, turned into the fields of a recipe."""
