"""What a line's food weighs and holds, from USDA's figures."""
