"""The one reader of free text: pastes, text files, Markdown and pages without markup."""
