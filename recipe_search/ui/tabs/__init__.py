"""One module for each tab, and for the parts of a tab that need no Gradio."""
