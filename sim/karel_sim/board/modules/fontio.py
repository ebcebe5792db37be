"""The types of fonts and glyphs."""

from karel_sim.board.font import BuiltinFont, Glyph

__all__ = ["BuiltinFont", "FontProtocol", "Glyph"]

# Libraries name it in annotations.
FontProtocol = BuiltinFont
