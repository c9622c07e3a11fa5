"""`python -m train evaluate`: the measurements behind every published figure."""
