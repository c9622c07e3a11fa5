"""Reading running text: its sentences, the foods that they name, and why each is named."""
