"""The names of the boards that can be simulated, and of the modules that they supply."""

from karel.device.profiles import PROFILES
from karel.engine.errors import InputError
from karel.messages import Message

BOARD_IDS = tuple(PROFILES)
# Two boards that the firmware has no profile for.
UNKNOWN_BOARD = "unknown_board"
NO_DISPLAY = "no_display"

# What CircuitPython has built in, and a virtual board supplies from its `modules` package.
BUILT_IN_MODULES = (
    "analogio",
    "audiocore",
    "audioio",
    "bitmaptools",
    "board",
    "digitalio",
    "displayio",
    "fontio",
    "keypad",
    "microcontroller",
    "neopixel_write",
    "pwmio",
    "supervisor",
    "terminalio",
    "vectorio",
)

# Installed libraries that import those, and so must be loaded on a board.
LIBRARIES = (
    "adafruit_bitmap_font",
    "adafruit_display_shapes",
    "adafruit_display_text",
    "adafruit_displayio_layout",
    "adafruit_imageload",
    "adafruit_touchscreen",
)

BOARD_MODULES = BUILT_IN_MODULES + LIBRARIES


def require_board(board_id: str) -> None:
    if board_id not in BOARD_IDS:
        names = ", ".join(BOARD_IDS)
        raise InputError(Message("window.no_such_board", name=board_id, names=names))


def screen_size(board_id: str) -> tuple[int, int]:
    """In pixels. Raises InputError for a board that cannot be simulated."""
    if board_id in (UNKNOWN_BOARD, NO_DISPLAY):
        return (280, 200) if board_id == UNKNOWN_BOARD else (0, 0)
    require_board(board_id)
    return PROFILES[board_id][:2]
