"""What each food is: the lexicon, the diets, and what one ingredient line calls for."""
