"""The amounts of an ingredient line: reading them, and writing others in their place."""
