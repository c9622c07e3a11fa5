"""Reading one ingredient line into the foods that it calls for."""
