"""Grades a class, from bytes to bytes. `pipeline.py` has the stages, and `reports` the files.

Nothing here runs a program, starts a thread or writes a file, so a browser can do the same.
"""
