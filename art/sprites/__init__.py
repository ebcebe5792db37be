"""One module for each thing drawn. Every function takes a tile's size and returns a canvas."""
