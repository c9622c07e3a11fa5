"""Rewriting the amounts of ingredient lines and of steps."""
