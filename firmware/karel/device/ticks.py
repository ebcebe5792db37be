"""What outlasts a power cut: the ticks, and whether the sound is off. A program cannot write to
the drive, so they lie at the end of `microcontroller.nvm`, and leave its start to the pupil.

Format 1 is "Kar", the byte 1, a byte whose lowest bit is 1 if muted, and then three bytes for each
puzzle, oldest first: 22 bits of its name's hash, and two for how it was solved. Zeros fill the
rest. The other bits beside mute's are a bookmark, which only ever lasts through one restart.
"""

import os

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

BY_HAND, BY_PROGRAM = 1, 2

_HEAD = b"Kar\x01"
_MUTE = len(_HEAD)
_FIRST = _MUTE + 1
_MOST_BYTES = 512


def _nvm() -> "Any":
    try:
        return __import__("microcontroller").nvm or b""
    except (ImportError, AttributeError):
        return b""


def read() -> bytearray:
    nvm = _nvm()
    record = bytearray(nvm[max(0, len(nvm) - _MOST_BYTES) :])
    if record[:_MUTE] != _HEAD:
        record = bytearray(_HEAD + bytes(max(1, len(record) - _MUTE)))
    return record


def _write(record: bytearray) -> None:
    """In one piece and only if it differs, since each write wears the flash."""
    nvm = _nvm()
    if len(nvm) >= len(record) and record != read():
        nvm[len(nvm) - len(record) :] = record


def is_muted() -> bool:
    nvm = _nvm()
    start = max(0, len(nvm) - _MOST_BYTES)
    head = bytes(nvm[start : start + _FIRST])
    return head[:_MUTE] == _HEAD and bool(head[_MUTE] & 1)


def switch_sound() -> None:
    record = read()
    record[_MUTE] ^= 1
    _write(record)


def swap_bookmark(mark: int) -> int:
    """Keeps a number below 128, and gives the one that was kept before."""
    record = read()
    before, record[_MUTE] = record[_MUTE] >> 1, mark << 1 | record[_MUTE] & 1
    _write(record)
    return before


def is_chapter(name: str) -> bool:
    return name.startswith("karel_ch") and name[8:9].isdigit()


def key_of(file: str) -> bytes:
    """A teacher's puzzle is known by its size too: next week's walk.json is another."""
    name = file.replace("\\", "/").split("/")[-1].lower()
    code = 0 if is_chapter(name) else os.stat(file)[6] & 0x3FFFFF
    for letter in name.encode():
        code = (code * 131 + letter) % 4194301
    return bytes((code >> 14, code >> 6 & 255, (code & 63) << 2))


def level(record: bytearray, key: bytes) -> int:
    """BY_HAND, BY_PROGRAM, or 0."""
    at = _place(record, key)
    return record[at + 2] & 3 if at else 0


def _place(record: bytearray, key: bytes) -> int:
    at = record.find(key[:2], _FIRST)
    while 0 < at < len(record) - 2:
        if (at - _FIRST) % 3 == 0 and record[at + 2] & 0xFC == key[2] and record[at + 2] & 3:
            return at
        at = record.find(key[:2], at + 1)
    return 0


def tick(file: str, how: int) -> None:
    """A lesser tick never replaces a greater. When there is no room, the oldest gives way."""
    record, key = read(), key_of(file)
    end = len(record) - (len(record) - _FIRST) % 3
    if level(record, key) >= how or end == _FIRST:
        return
    at = _place(record, key)
    if not at:
        at = _FIRST
        while at < end and record[at + 2] & 3:
            at += 3
    if at == end:
        at -= 3
        record[_FIRST:at] = record[_FIRST + 3 : end]
    record[at : at + 3] = key[:2] + bytes((key[2] | how,))
    _write(record)


def clear() -> None:
    record = read()
    _write(record[:_FIRST] + bytes(len(record) - _FIRST))
