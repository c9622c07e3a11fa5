"""Readers that turn files, archives, pastes and public data sets into recipes."""
