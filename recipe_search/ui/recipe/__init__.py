"""The recipe view, which opens over the tabs from any result or paste."""
