"""The parts of `adapt`: what a food does in a dish, its new line, and the text around it."""
