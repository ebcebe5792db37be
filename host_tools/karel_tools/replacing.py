"""Writes a file where the user may have one already, and keeps what was there."""

from itertools import count
from pathlib import Path

from karel.messages import Message
from karel_sim.files import write_atomically


def replace_keeping_old(path: Path, content: str | bytes | None) -> list[Message]:
    """None removes the file. The messages say where an old one went."""
    new = content.encode() if isinstance(content, str) else content
    old = path.read_bytes() if path.is_file() else None
    notes = []
    if old and old != new:
        names = (f"{path.name}{f'.{number}' if number > 1 else ''}.bak" for number in count(1))
        copy = next(
            spare
            for spare in map(path.with_name, names)
            if not spare.exists() or (spare.is_file() and spare.read_bytes() == old)
        )
        write_atomically(copy, old)
        notes.append(Message("convert.kept", file=path, copy=copy))
    if new is not None:
        write_atomically(path, new)
    elif old is not None:
        path.unlink()
    return notes
