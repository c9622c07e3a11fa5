"""Timings at Food.com's full size, and under load. Run from a checkout."""
