"""Runs Karel programs on a laptop."""
