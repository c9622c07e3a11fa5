"""Finding every food of a recipe, in its list and outside it, and giving each a role."""
