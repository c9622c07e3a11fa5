"""Recipe search by meaning, and an explained vegetarian verdict."""
