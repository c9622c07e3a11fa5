"""The explained vegetarian verdict: the food rules, then a classifier for lines that they do not know."""
