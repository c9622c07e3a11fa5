"""Spreadsheets and other tables: their rows, their header, and the layouts that people give them."""
