"""Puts Karel and a program on a CIRCUITPY drive, or in a zip, without losing anyone's work."""
