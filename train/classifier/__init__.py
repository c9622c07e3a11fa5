"""Training the classifier that scores ingredient lines."""
