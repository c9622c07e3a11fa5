"""The classification study: which of a grid of fine-tuned models differ by more than the noise."""
