"""Reading what a query rules out: by rule, by implication, and by caution."""
