"""Adds the `run_karel` fixture to pytest."""
