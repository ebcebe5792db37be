"""The board's screen. It watches the world, and never changes it. watcher.py is its door."""

# The controls, from the top of the bar. A board with a speaker has MUTE in the corner above them.
PAUSE = 0
STEP = 1
SPEED = 2
AGAIN = 3
PAGE = 4
CONTROLS = 5
MUTE = 5

# The tiles of sheets/icons.bmp, in order. Ten small digits follow, and then ten large ones.
ICONS = (
    "", "pause", "play", "step", "more", "again", "goal", "task", "world",
    "slow", "normal", "fast", "turbo", "stop", "menu", "game",
    "solved", "finished", "unsolved", "error", "limit", "sound", "mute",
    "back", "up", "down", "left", "right", "a", "b", "move", "turn_left", "turn_right",
    "pick_beeper", "put_beeper", "paint_corner", "color", "mark", "unmark", "undo",
    "python", "lesson", "drive", "maze", "clear", "left_hand", "right_hand", "backtrack",
)  # fmt: skip
ICON_SIZE = 11

LIBRARY = __file__[: __file__.rfind("screen")]
FONT_FILE = LIBRARY + "font/letters.bin"
LETTER_WIDTH = 6
LETTER_HEIGHT = 12
