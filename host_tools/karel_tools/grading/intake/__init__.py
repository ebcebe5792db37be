"""Reads what a class handed in, however it was packed."""
