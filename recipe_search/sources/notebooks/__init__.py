"""Notes in Markdown and plain text, as people and their note-taking apps write them."""
