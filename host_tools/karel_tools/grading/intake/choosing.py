"""Picks, among a student's Python files, the one that is the program."""

import re
from pathlib import PurePosixPath
from typing import NamedTuple

from karel_tools.grading.intake import names
from karel_tools.grading.intake.unpacking import Files

_LIBRARY_FOLDERS = {"lib", "karel", "stanfordkarel", "site-packages"}
_NOT_A_PROGRAM = re.compile(r"test_.*|.*_test|conftest|setup|boot|__init__|stanfordkarel")
_STARTS_KAREL = re.compile(
    r"^[^#\n]*\b(?:(?<!\.)run|run_karel_program|execute_karel_task|load_state_file|def main)\s*\(",
    re.MULTILINE,
)
_IMPORT = re.compile(r"^[ \t]*(?:from[ \t]+([\w.]+)|import[ \t]+([\w., ]+))", re.MULTILINE)
# How browsers and file managers number a later copy: "code (2)", "code-2".
_COPY_NUMBER = re.compile(r"(?: ?\((\d{1,9})\)|-(\d{1,9}))$")

Parts = tuple[str, ...]


class _Rank(NamedTuple):
    """The highest wins. Files that tie on the first three could each be the program."""

    own_work: bool
    starts_karel: bool
    not_imported: bool
    named_for_puzzle: bool
    usual_name: int
    shallow: int
    copy: int


def programs_in(files: Files, puzzle_name: str, wanted: str | None = None) -> list[Parts]:
    """The likeliest program, followed by any others that might be it."""
    found = sorted(parts for parts in files if names.is_python(parts[-1]))
    if wanted:
        wanted = names.stem(wanted).casefold()
        found = [parts for parts in found if _original_name(parts[-1])[0] == wanted]
    if len(found) < 2:
        return found
    # Only ASCII words are looked for, so this serves for every encoding, UTF-16 too.
    texts = {parts: files[parts].replace(b"\0", b"").decode("ascii", "ignore") for parts in found}
    imported = {name for parts in found for name in _imports(texts[parts], parts[-1])}
    ranks = {parts: _rank(parts, texts[parts], imported, puzzle_name) for parts in found}
    found.sort(key=ranks.__getitem__, reverse=True)
    return [parts for parts in found if ranks[parts][:3] == ranks[found[0]][:3]]


def _original_name(name: str) -> tuple[str, int]:
    stem = names.stem(name).casefold()
    copy = _COPY_NUMBER.search(stem)
    return (stem[: copy.start()], int(copy[1] or copy[2])) if copy else (stem, 0)


def _imports(text: str, own_name: str) -> set[str]:
    words = {
        word for found in _IMPORT.findall(text) for word in re.findall(r"\w+", " ".join(found))
    }
    return words - {names.stem(own_name), "karel"}


def _rank(parts: Parts, text: str, imported: set[str], puzzle_name: str) -> _Rank:
    name, copy = _original_name(parts[-1])
    return _Rank(
        own_work=not _NOT_A_PROGRAM.fullmatch(name) and _LIBRARY_FOLDERS.isdisjoint(parts[-3:-1]),
        starts_karel=bool(_STARTS_KAREL.search(text)),
        not_imported=names.stem(parts[-1]) not in imported,
        named_for_puzzle=_letters(name) == _letters(PurePosixPath(puzzle_name).stem),
        usual_name={"code": 2, "main": 1}.get(name, 0),
        shallow=-len(parts),
        copy=copy,
    )


def _letters(name: str) -> str:
    return re.sub(r"[\W_]", "", name.casefold())
