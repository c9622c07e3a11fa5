"""`python -m train fast`: distil and train the static encoder."""
