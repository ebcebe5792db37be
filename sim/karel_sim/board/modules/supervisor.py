"""Ticks, reloading, and the display of a board that has no board.DISPLAY."""

from karel_sim.board import power
from karel_sim.board.panel import Display


class Runtime:
    autoreload = True
    usb_connected = True
    serial_connected = True
    serial_bytes_available = 0

    @property
    def run_reason(self) -> str:
        has_reloaded = power.current().has_reloaded
        return "supervisor.RunReason." + ("SUPERVISOR_RELOAD" if has_reloaded else "STARTUP")

    @property
    def display(self) -> Display | None:
        return power.current().display


runtime = Runtime()


def ticks_ms() -> int:
    return power.current().ticks_ms()


def reload() -> None:
    power.current().reload()
