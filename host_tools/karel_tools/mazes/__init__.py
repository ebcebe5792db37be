"""Solves and generates mazes, for `karel maze`."""
