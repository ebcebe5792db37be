"""What each board has. The firmware and the simulator's virtual boards both read it.

Sizes and pins are those of each board's definition in CircuitPython's source.
"""

import os

from karel.screen import AGAIN as AGAIN
from karel.screen import PAGE as PAGE
from karel.screen import PAUSE as PAUSE
from karel.screen import SPEED as SPEED
from karel.screen import STEP as STEP

# Kinds of input, and the pins that each names, in order.
TOUCH = "touch"  # A resistive panel: x left, x right, y down, y up.
SHIFT_REGISTER = "shift"  # Eight buttons behind one chip: clock, data, latch.
BUTTONS_LOW = "low"  # A pin for each button, which reads low when pressed.
BUTTONS_HIGH = "high"  # The same, but it reads high.

# What a button does, if it is not one of the controls itself.
NEXT = 6  # Moves a highlight along the control bar,
PREVIOUS = 7
CHOOSE = 8  # and presses the highlighted control.
NEXT_OR_CHOOSE = 9  # A board's only button: a tap is NEXT, and holding it is CHOOSE.

# Kinds of speaker. The SAMD51's speaker pin has no timer, so it cannot do PWM.
PWM = "pwm"
DAC = "dac"

_PANEL = ("TOUCH_XL", "TOUCH_XR", "TOUCH_YD", "TOUCH_YU")
_REGISTER = ("BUTTON_CLOCK", "BUTTON_OUT", "BUTTON_LATCH")
_WIO = (
    "SWITCH_UP", "SWITCH_DOWN", "SWITCH_LEFT", "SWITCH_RIGHT", "SWITCH_PRESS",
    "BUTTON_1", "BUTTON_2", "BUTTON_3",
)  # fmt: skip

# What the buttons do. `button_names` says which is which.
_ONE = (NEXT_OR_CHOOSE,)
_TWO = (NEXT, CHOOSE)
_THREE = (PREVIOUS, CHOOSE, NEXT)
_SIX = (PREVIOUS, NEXT, PREVIOUS, NEXT, CHOOSE, PAGE)
_GAMER = (STEP, PAUSE, NEXT, CHOOSE)
_GAMEPAD = (STEP, PAUSE, AGAIN, CHOOSE, NEXT, SPEED, PAGE, PREVIOUS)

_FEATHER = (240, 135, BUTTONS_LOW, ("BUTTON",), _ONE)
# Its D0 reads low where the other two read high, and one scanner cannot take both kinds.
_REVERSE_FEATHER = (240, 135, BUTTONS_HIGH, ("D1", "D2"), _TWO)

# Board ID: screen width, screen height, kind of input, pins, and what each key does by its number.
PROFILES: "dict[str, tuple[int, int, str, tuple[str, ...], tuple[int, ...]]]" = {
    "pyportal": (320, 240, TOUCH, _PANEL, ()),
    "pyportal_titano": (480, 320, TOUCH, _PANEL, ()),
    "pygamer": (160, 128, SHIFT_REGISTER, _REGISTER, _GAMER),
    "pybadge": (160, 128, SHIFT_REGISTER, _REGISTER, _GAMEPAD),
    "clue_nrf52840_express": (240, 240, BUTTONS_LOW, ("BUTTON_A", "BUTTON_B"), _TWO),
    "adafruit_feather_esp32s2_tft": _FEATHER,
    "adafruit_feather_esp32s3_tft": _FEATHER,
    "adafruit_feather_esp32s2_reverse_tft": _REVERSE_FEATHER,
    "adafruit_feather_esp32s3_reverse_tft": _REVERSE_FEATHER,
    "adafruit_funhouse": (
        240,
        240,
        BUTTONS_HIGH,
        ("BUTTON_UP", "BUTTON_SELECT", "BUTTON_DOWN"),
        _THREE,
    ),
    "adafruit_fruit_jam": (640, 480, BUTTONS_LOW, ("BUTTON1", "BUTTON2", "BUTTON3"), _THREE),
    "seeeduino_wio_terminal": (320, 240, BUTTONS_LOW, _WIO, _SIX + (PAUSE, AGAIN)),
    "lilygo_tdisplay_s3": (320, 170, BUTTONS_LOW, ("BUTTON0", "BUTTON1"), _TWO),
    "lilygo_tdeck": (320, 240, BUTTONS_LOW, ("TRACKBALL_CLICK",), _ONE),
    "m5stack_cardputer": _FEATHER,
    "sunton_esp32_2432S028": (320, 240, BUTTONS_LOW, ("BUTTON",), _ONE),
}

# These have no board.DISPLAY. Their screen is supervisor.runtime.display.
RUNTIME_DISPLAY = ("adafruit_fruit_jam",)

# What a touch panel reads at its left and right edges, then at its top and bottom.
TOUCH_RANGE = ((5200, 59000), (5800, 57000))

# In settings.toml: the pins of one, two, three or six buttons, and "high" if they read high.
BUTTONS_SETTING = "KAREL_BUTTONS"
LEVEL_SETTING = "KAREL_BUTTONS_PRESSED"


def controls(board_id: str) -> "tuple[str, tuple[str, ...], tuple[int, ...]] | None":
    """The kind of input, its pins and what each key does. The owner's settings come first."""
    try:
        named = named_controls(os.getenv(BUTTONS_SETTING), os.getenv(LEVEL_SETTING))
    except (AttributeError, ValueError):  # No getenv, or a settings.toml that it cannot parse.
        named = None
    return named or (PROFILES[board_id][2:] if board_id in PROFILES else None)


def named_controls(
    pins: object, level: object
) -> "tuple[str, tuple[str, ...], tuple[int, ...]] | None":
    """What the two settings describe. None unless they name one, two, three or six pins."""
    names = tuple(str(pins or "").replace("board.", "").replace(",", " ").upper().split())
    kind = BUTTONS_HIGH if str(level).lower() == BUTTONS_HIGH else BUTTONS_LOW
    for roles in (_ONE, _TWO, _THREE, _SIX):
        if len(roles) == len(names):
            return kind, names, roles
    return None


def button_names(kind: str, count: int) -> "tuple[str, ...]":
    """What each of a board's `count` keys is called, by its number."""
    if kind == SHIFT_REGISTER:
        return ("b", "a", "start", "select", "right", "down", "up", "left")[:count]
    if count < 3:
        return ("a", "b")[:count]
    if count == 3:
        return ("up", "a", "down")
    return ("up", "down", "left", "right", "a", "b", "select", "start")[:count]


def stick(board_id: str) -> "tuple[str, ...]":
    """The pins of an analogue stick, x and then y. Each reads low at the left or the top."""
    return ("JOYSTICK_X", "JOYSTICK_Y") if board_id == "pygamer" else ()


def speaker(board_id: str) -> "tuple[str, str, str] | None":
    """Its kind, its pin, and the pin that must be high to switch it on, or ""."""
    if board_id in ("pyportal", "pyportal_titano", "pygamer", "pybadge"):
        return DAC, "SPEAKER", "SPEAKER_ENABLE"
    if board_id in ("clue_nrf52840_express", "adafruit_funhouse", "sunton_esp32_2432S028"):
        return PWM, "SPEAKER", ""
    return (PWM, "BUZZER", "") if board_id == "seeeduino_wio_terminal" else None


def lights(board_id: str) -> "tuple[str, int, str] | None":
    """The NeoPixels' pin, how many there are, and the pin that must be high for them, or ""."""
    if board_id in ("pygamer", "pybadge", "adafruit_fruit_jam"):
        return "NEOPIXEL", 5, ""
    if board_id in ("pyportal", "pyportal_titano", "clue_nrf52840_express", "m5stack_cardputer"):
        return "NEOPIXEL", 1, ""
    if board_id in PROFILES and board_id.startswith("adafruit_feather"):
        return "NEOPIXEL", 1, "NEOPIXEL_POWER"
    return None
