"""Readers for what other apps and data sets export."""
