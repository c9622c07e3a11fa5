"""Training the tagger that tells wanted foods in a query from banned ones."""
