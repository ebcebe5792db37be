"""The rest of a board: its display, clock, pins and input. `switch_on` installs the modules."""

import sys

import displayio
from native import place

# How long a scripted finger stays down.
TOUCH_MS = 150


class Module:
    def __init__(self, **members):
        for name, value in members.items():
            setattr(self, name, value)


class Display:
    def __init__(self, width, height):
        self.width, self.height = width, height
        self.auto_refresh = True
        self._root = place(displayio.CIRCUITPYTHON_TERMINAL)

    @property
    def root_group(self):
        return self._root

    @root_group.setter
    def root_group(self, group):
        if group is not self._root:
            old, self._root = self._root, None if group is None else place(group)
            if old is not None:
                old.placed = False

    def refresh(self):
        return True


class Bench:
    """Virtual time, and the input that arrives as it passes."""

    def __init__(self, watch):
        self.watch = watch
        self.now = 0
        self.levels = None
        self.lift_at = 0
        self.driven = {}
        self.events = []

    def sleep(self, seconds):
        self.now += round(seconds * 1000)
        if self.now >= self.lift_at:
            self.levels = None
        self.watch.tick(self.now, self.press)

    def press(self, control):
        if isinstance(control, int):
            self.events += [(control, True), (control, False)]
        else:
            self.levels, self.lift_at = control[2:], self.now + TOUCH_MS

    def ticks_ms(self):
        return (self.now - 65536) % (1 << 29)

    def get_into(self, event):
        if not self.events:
            return False
        event.key_number, event.pressed = self.events.pop(0)
        event.released, event.timestamp = not event.pressed, self.ticks_ms()
        return True


bench = None


class Pin:
    """Serves as DigitalInOut and as AnalogIn, for the touch panel."""

    def __init__(self, name):
        self.name = name

    def __enter__(self):
        return self

    def __exit__(self, *_):
        bench.driven[self.name] = None

    def deinit(self):
        bench.driven[self.name] = None

    def switch_to_output(self, value):
        bench.driven[self.name] = value

    @property
    def value(self):
        if bench.driven.get("TOUCH_XR") is False:
            return 65535 if self.name == "TOUCH_YU" and not bench.levels else 0
        return bench.levels[self.name == "TOUCH_YU"]


def keys(*pins, **wiring):
    # A board's keeps a queue of 64 events, with their times.
    return Module(events=bench, memory=bytearray(64 * 6), deinit=lambda: None)


def reload():
    raise SystemExit


def switch_on(board_id, size, pins, has_board_display, watch, nvm):
    global bench
    bench = Bench(watch)
    display = Display(*size) if size[0] else None
    board = Module(board_id=board_id, **{name: name for name in pins})
    if display and has_board_display:
        board.DISPLAY = display
    runtime = Module(display=display)
    sys.modules.update(
        board=board,
        supervisor=Module(runtime=runtime, ticks_ms=bench.ticks_ms, reload=reload),
        time=Module(sleep=bench.sleep, monotonic=lambda: bench.now / 1000),
        microcontroller=Module(nvm=bytearray(nvm)),
        digitalio=Module(DigitalInOut=Pin),
        analogio=Module(AnalogIn=Pin),
        keypad=Module(
            Keys=keys,
            ShiftRegisterKeys=keys,
            Event=lambda: Module(key_number=0, pressed=True, released=False),
        ),
    )
