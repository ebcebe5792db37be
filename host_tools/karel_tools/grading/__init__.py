"""Grades a class: finds the submissions, runs each apart from the rest, and reports."""
