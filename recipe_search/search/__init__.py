"""Query understanding, encoders, indexes, ranking and the collection."""
