"""Sound and light. A pin is held only while it is needed, and one that a program has is let be."""

import time

import board

from karel.device import profiles, ticks

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

# Hertz and milliseconds, in turn.
_SOUNDS = {
    "pick_beeper": (1175, 25, 1568, 35),
    "put_beeper": (1568, 25, 1175, 35),
    "error": (147, 70, 110, 160),
    "limit": (330, 120, 220, 200),
    "unsolved": (523, 110, 440, 180),
    "finished": (523, 90, 784, 160),
    "solved": (523, 100, 659, 100, 784, 100, 1047, 200, 784, 100, 1047, 300),
}
# Green, red and blue. They are bright enough for a room, and not too bright for the eyes.
_COLORS = {
    "solved": b"\x40\x00\x00",
    "finished": b"\x10\x00\x40",
    "unsolved": b"\x20\x40\x00",
    "error": b"\x00\x40\x00",
    "limit": b"\x00\x28\x40",
}
# A pin that is in use, or a part that is missing.
_OUT_OF_REACH = (ValueError, ImportError, AttributeError, RuntimeError)


def sound(name: str) -> None:
    speaker = profiles.speaker(getattr(board, "board_id", ""))
    if not speaker or ticks.is_muted():
        return
    held: list[Any] = []
    try:
        _play(_SOUNDS[name], speaker, held)
    except _OUT_OF_REACH:
        pass
    finally:
        while held:
            held.pop().deinit()


def _play(notes: "tuple[int, ...]", speaker: "tuple[str, str, str]", held: "list[Any]") -> None:
    kind, pin, amplifier = speaker
    if kind == profiles.DAC:
        import array

        import audiocore
        import audioio

        held.append(audioio.AudioOut(getattr(board, pin)))
        wave = audiocore.RawSample(array.array("H", (0x6000,) * 4 + (0xA000,) * 4))
    else:
        import pwmio

        held.append(pwmio.PWMOut(getattr(board, pin), variable_frequency=True))
    if amplifier:
        held.append(_output(amplifier, True))
    for at in range(0, len(notes), 2):
        if kind == profiles.DAC:
            wave.sample_rate = 8 * notes[at]
            held[0].play(wave, loop=True)
        else:
            held[0].frequency, held[0].duty_cycle = notes[at], 0x8000
        time.sleep(notes[at + 1] / 1000)


def light(status: str, power: "Any") -> "Any":
    """No status is dark. `power` is the pin that is held to keep them lit, if they need one.

    Hand the result back as that next time.
    """
    pin, count, supply = profiles.lights(getattr(board, "board_id", "")) or ("", 0, "")
    try:
        from neopixel_write import neopixel_write

        with _output(pin, False) as pixels:
            if supply and not power:
                power = _output(supply, True)
                time.sleep(0.01)
            neopixel_write(pixels, _COLORS.get(status, bytes(3)) * count)
    except _OUT_OF_REACH:
        pass
    if power and not status:
        power.deinit()
    return power if status else None


def _output(name: str, level: bool) -> "Any":
    from digitalio import DigitalInOut

    pin = DigitalInOut(getattr(board, name))
    pin.switch_to_output(level)
    return pin
