"""Does size help? One fit of each model, against a tag and against stated diets."""
