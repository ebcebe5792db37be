"""A program's text, its rewriting, and the styles that it can be written in."""

from karel_sim.source import marks
from karel_sim.source.own_code import OwnCode, Place
from karel_sim.source.program import Program, load_program
from karel_sim.source.rewriting import is_idle_loop
from karel_sim.source.styles import STYLES, Style, style_of_module

__all__ = [
    "STYLES",
    "OwnCode",
    "Place",
    "Program",
    "Style",
    "is_idle_loop",
    "load_program",
    "marks",
    "style_of_module",
]
