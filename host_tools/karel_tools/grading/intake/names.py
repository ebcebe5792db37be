"""What a file's name says about it, and names that are safe on every system."""

import re
from collections.abc import Iterable

# Notepad and mail programs add .txt, and hidden extensions lead to .py.py.
_PYTHON = re.compile(r"(?:\.pyw?)+(?:\.txt)?$|(?:(?<=^code)|(?<=^main))\.txt$", re.IGNORECASE)
_UNSAFE = re.compile(r'[\x00-\x1f\x7f<>:"/\\|?*]|[. ]$')
_DEVICE = re.compile(r"(con|prn|aux|nul|com\d|lpt\d) *(\.|$)", re.IGNORECASE)
_MAX_NAME_BYTES = 150


def is_python(name: str) -> bool:
    return bool(_PYTHON.search(name))


def is_zip(name: str) -> bool:
    return name.lower().endswith(".zip")


def stem(name: str) -> str:
    return _PYTHON.sub("", name) if is_python(name) else name.rpartition(".")[0] or name


def safe_name(name: str) -> str:
    """A name that Windows, macOS and Linux all take as one plain file's."""
    name = name.encode()[-_MAX_NAME_BYTES:].decode(errors="ignore")
    name = _UNSAFE.sub("_", name)
    return "_" + name if _DEVICE.match(name) else name


def distinct(names: Iterable[str], ignore_case: bool = False) -> list[str]:
    """The names in order, with a number after each that would repeat an earlier one."""
    names = list(names)
    fold = str.casefold if ignore_case else str
    reserved, given, result = set(map(fold, names)), set(), []
    for name in names:
        if fold(name) in given:
            number = 2
            while fold(f"{name} ({number})") in reserved:
                number += 1
            name = f"{name} ({number})"
            reserved.add(fold(name))
        given.add(fold(name))
        result.append(name)
    return result
