"""`python -m train facets`: train the model that predicts what a dish is."""
