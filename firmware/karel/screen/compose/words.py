"""Text that the board's font can draw, and grids to write it in."""

import displayio

from karel.engine.puzzle import in_language
from karel.messages import ENGLISH, Message, language
from karel.screen.compose.drawing import FONT, LETTER_HEIGHT, LETTER_WIDTH, inks
from karel.screen.letters import glyph

TYPE_CHECKING = False
if TYPE_CHECKING:
    from karel.engine.puzzle import Text


def text_grid(color: int, x: int, y: int, columns: int, rows: int = 1) -> displayio.TileGrid:
    return displayio.TileGrid(
        FONT.bitmap,
        pixel_shader=inks(None, color),
        width=max(1, columns),
        height=max(1, rows),
        tile_width=LETTER_WIDTH,
        tile_height=LETTER_HEIGHT,
        default_tile=glyph(" "),
        x=x,
        y=y,
    )


def wording(text: "Message | Text", fallback: str = "") -> str:
    """The text in letters that the font has. If need be in English, or else the fallback."""
    for lang in (language(), ENGLISH):
        words = text.text(lang) if isinstance(text, Message) else in_language(text, lang)
        if all(" " <= letter <= "~" for letter in words):
            return words
        from karel.screen.compose.accents import fold

        words, missing = fold(words)
        if not missing:
            return words
    return fallback if fallback and missing * 4 > len(words) else words


def label(key: str, **values: object) -> str:
    return wording(Message("screen." + key, **values))
