"""Reading a whole recipe, once, into the `Analysis` that every answer consults."""
