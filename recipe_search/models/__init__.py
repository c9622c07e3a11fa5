"""The encoders and the classifier, and loading them from the Hub."""
