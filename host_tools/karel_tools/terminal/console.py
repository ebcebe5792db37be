"""Writes to the terminal, whatever its encoding."""

import io
import json
import os
import sys
from typing import TextIO

import click

from karel.messages import Message
from karel_sim.plain_text import printable

_WIDE = 120


def echo(text: Message | str = "", *, fg: str | None = None, bold: bool = False) -> None:
    click.secho(printable(text), fg=fg, bold=bold or None)


def write(text: str, stream: TextIO) -> None:
    """A piece of what a running program prints."""
    click.echo(printable(text), stream, nl=False)


def warn(text: Message | str) -> None:
    click.echo(printable(text), err=True)


def echo_json(value: object) -> None:
    """ASCII, so that every console and every reader agree on the encoding."""
    click.echo(json.dumps(value))


def width() -> int:
    """In characters. A file or a pipe has room for wide pictures."""
    try:
        return os.get_terminal_size().columns or _WIDE
    except OSError:
        return _WIDE


def can_show(text: str) -> bool:
    try:
        text.encode(getattr(sys.stdout, "encoding", None) or "utf-8")
    except UnicodeError:
        return False
    return True


def prepare_for(sample: str) -> bool:
    """Makes the streams safe for any text, and says whether they can show this sample.

    A file or a pipe gets UTF-8, since a pupil's name may be in any script. A terminal cannot be
    switched.
    """
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            encoding = None if stream.isatty() else "utf-8"
            stream.reconfigure(encoding=encoding, errors="backslashreplace")
    return can_show(sample)


def restart_for_any_file_name() -> None:
    """In a locale that is not UTF-8, Python cannot name a file after every pupil.

    Only its UTF-8 mode can, which is chosen as it starts. The terminal keeps its own encoding.
    """
    if sys.getfilesystemencoding() != "utf-8" and os.environ.get("PYTHONUTF8") != "1":
        variables = {"PYTHONIOENCODING": sys.getfilesystemencoding(), **os.environ}
        os.execve(
            sys.executable, [sys.executable, *sys.orig_argv[1:]], variables | {"PYTHONUTF8": "1"}
        )
