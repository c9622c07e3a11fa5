"""What each ingredient line is, and what each diet makes of it."""
