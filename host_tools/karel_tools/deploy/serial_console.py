"""A board's serial console in this terminal. It waits for a board that restarts."""

import codecs
import errno
import os
import queue
import re
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

import serial
from adafruit_board_toolkit.circuitpython_serial import repl_comports
from serial.tools.list_ports_common import ListPortInfo
from serial.tools.miniterm import Console

from karel.engine.errors import InputError
from karel.messages import Message
from karel_tools.terminal.console import warn

# Never 1200: opening a port at that speed drops a board into its bootloader.
BAUD = 115_200
# Ctrl-], and Ctrl-X for keyboards that have no ] of their own.
_LEAVING_KEYS = ("\x1d", "\x18")
_READ_SECONDS = 0.03
_RETRY_SECONDS = 0.2
_ESCAPE = r"\x1b(?:\[[0-?]*[ -/]*[@-~]|\][^\x07\x1b\n]*(?:\x07|\x1b\\))"
_CONTROL = re.compile(_ESCAPE + r"|[\x00-\x07\x0b\x0c\x0e-\x1f\x7f-\x9f]")
_UNFINISHED = re.compile(r"\x1b(?:\[[0-?]{0,16}|\][^\x07\x1b\n]{0,256}\x1b?)?\Z")
_LINE_EDITING = re.compile(r"\x1b\[\d*[CDK]")


class BoardText:
    """Lets through what the prompt needs to edit a line, and nothing else that steers a terminal.

    A board also sends its status as a window title, and a pupil's program may print anything.
    """

    def __init__(self) -> None:
        self._decoder = codecs.getincrementaldecoder("utf-8")("replace")
        self._held = ""

    def feed(self, data: bytes) -> str:
        text = self._held + self._decoder.decode(data)
        unfinished = _UNFINISHED.search(text)
        cut = unfinished.start() if unfinished else len(text)
        self._held = text[cut:]
        return _CONTROL.sub(lambda it: it[0] if _LINE_EDITING.fullmatch(it[0]) else "", text[:cut])


def show_console(named: str | None) -> None:
    """On the port that is named, or else the one board's, until the user leaves."""
    port, find_again = (named, lambda: named) if named else _the_one_board()
    try:
        line: serial.Serial | None = _open(port)
    except OSError as error:
        raise InputError(_why_it_failed(error, port)) from None
    with _keyboard() as keys:
        warn(Message("serial.connected", port=port))
        while line:
            with line, suppress(OSError):
                _relay(line, keys)
                break
            warn("\n" + str(Message("serial.waiting")))
            if line := _wait_for_board(find_again, keys):
                warn(Message("serial.back", port=line.port))
    warn("")


def _board_ports() -> list[ListPortInfo]:
    return sorted(repl_comports(), key=lambda port: port.device)


def _the_one_board() -> tuple[str, Callable[[], str | None]]:
    """Its port, and how to find it again: after a restart, the port may have another name."""
    ports = _board_ports()
    if not ports:
        raise InputError(Message("serial.no_board"))
    if len(ports) > 1:
        parts = ((port.device, port.product, port.serial_number) for port in ports)
        listed = "\n".join("  " + "  ".join(filter(None, each)) for each in parts)
        raise InputError(Message("serial.many_boards", ports=listed, example=ports[0].device))

    number = ports[0].serial_number

    def find_again() -> str | None:
        same = (port for port in _board_ports() if port.serial_number == number)
        return next((port.device for port in same), None)

    return ports[0].device, find_again


def _open(port: str) -> serial.Serial:
    return serial.Serial(port, BAUD, timeout=_READ_SECONDS, write_timeout=2, exclusive=True)


def _why_it_failed(error: OSError, port: str) -> Message:
    # On Windows, pyserial gives the cause only as text.
    if error.errno in (errno.EBUSY, errno.EAGAIN) or "PermissionError" in str(error):
        return Message("serial.busy", port=port)
    if error.errno == errno.EACCES:
        return Message("serial.forbidden", port=port)
    if error.errno == errno.ENOENT or "FileNotFoundError" in str(error):
        return Message("serial.no_such_port", port=port)
    return Message("serial.failed", port=port, reason=error)


def _relay(line: serial.Serial, keys: queue.SimpleQueue[str]) -> None:
    """Returns when the user leaves, and raises OSError when the board does."""
    text = BoardText()
    while True:
        while not keys.empty():
            if (key := keys.get()) in _LEAVING_KEYS:
                return
            with suppress(serial.SerialTimeoutException):  # A busy board takes no keys.
                line.write(key.replace("\n", "\r").encode(errors="replace"))
        if data := line.read(line.in_waiting or 1):
            sys.stdout.write(text.feed(data))
            sys.stdout.flush()


def _wait_for_board(
    find: Callable[[], str | None], keys: queue.SimpleQueue[str]
) -> serial.Serial | None:
    """None if the user leaves first. With no board to take it, Ctrl-C leaves too."""
    while True:
        while not keys.empty():
            if keys.get() in (*_LEAVING_KEYS, "\x03"):
                return None
        time.sleep(_RETRY_SECONDS)
        with suppress(OSError):
            if port := find():
                return _open(port)


@contextmanager
def _keyboard() -> Iterator[queue.SimpleQueue[str]]:
    """Each key as it is pressed, Ctrl-C and Ctrl-D included."""
    keys: queue.SimpleQueue[str] = queue.SimpleQueue()
    terminal = None
    if sys.stdin.isatty():
        terminal = Console()
        terminal.setup()

    def listen() -> None:
        if terminal and sys.platform == "win32":
            while True:
                keys.put(terminal.getkey())
        # Not through sys.stdin, whose lock a waiting thread would hold while Python exits.
        decoder = codecs.getincrementaldecoder(sys.stdin.encoding or "utf-8")("replace")
        with suppress(OSError):
            while data := os.read(sys.stdin.fileno(), 256):
                for key in decoder.decode(data):
                    keys.put(key)
        if terminal:
            keys.put(_LEAVING_KEYS[0])

    threading.Thread(target=listen, daemon=True).start()
    try:
        yield keys
    finally:
        if terminal:
            terminal.cleanup()
