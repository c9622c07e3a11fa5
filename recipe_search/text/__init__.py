"""Words, numbers, durations, headings and spelling: nothing about food."""
