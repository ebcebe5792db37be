"""Sets Karel's one line in settings.toml, which also holds the user's Wi-Fi password."""

import codecs
import re

from karel_sim.files import decode

SETTINGS = "settings.toml"

_OUR_LINE = re.compile(rb"^[ \t]*KAREL_LANG[ \t]*=[^\r\n#]*?(?=[ \t]*(#|\r|$))", re.MULTILINE)
_TABLE = re.compile(rb"^[ \t]*\[", re.MULTILINE)


def with_language(settings: bytes, language: str) -> bytes:
    """Every other line is kept byte for byte, unless it is in an encoding no board reads."""
    if b"\0" in settings:
        settings = decode(settings, SETTINGS).encode()
    settings = settings.removeprefix(codecs.BOM_UTF8)
    line = f'KAREL_LANG = "{language}"'.encode()
    # A board reads only the keys that come before the first table.
    table = _TABLE.search(settings)
    end = table.start() if table else len(settings)
    keys, tables = settings[:end], settings[end:]
    if _OUR_LINE.search(keys):
        return _OUR_LINE.sub(line, keys) + tables
    newline = b"\r\n" if b"\r\n" in settings else b"\n"
    if keys and not keys.endswith(b"\n"):
        keys += newline
    return keys + line + newline + tables
