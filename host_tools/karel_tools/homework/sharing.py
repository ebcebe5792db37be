"""Checks a folder that is to be shared with pupils, before a handout or a site is written there."""

import os
from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from karel.engine.errors import InputError
from karel.messages import Message
from karel_sim.files import decode, read_bytes
from karel_sim.formats import for_pupils, parse_json
from karel_sim.tutor import puzzle_named_in
from karel_tools.course import chapter_of
from karel_tools.files.archives import is_clutter, listed
from karel_tools.files.replacing import is_own_output

_MOST_NAMED = 5


def require_no_secrets(folder: Path, puzzles: Sequence[Path]) -> None:
    """Raises InputError if it holds the teacher's puzzles, an answer or a hidden world."""
    if not folder.is_dir():
        return
    place = folder.resolve()
    if any(each.resolve().is_relative_to(place) for each in puzzles):
        raise InputError(Message("handout.same_folder", folder=folder))
    stems = {each.stem.casefold() for each in puzzles}
    others = (name for name in _files_in(folder) if not is_own_output(folder / name))
    if secrets := [name for name in others if _is_secret(folder / name, stems)]:
        names = listed(secrets, _MOST_NAMED)
        raise InputError(Message("handout.secrets", folder=folder, names=names))


def others_in(folder: Path, written: Collection[str]) -> list[Message]:
    """A warning, if the folder holds more than was written."""
    if not (others := [name for name in _files_in(folder) if name not in written]):
        return []
    what = Message("handout.others", folder=folder, names=listed(others, _MOST_NAMED))
    return [Message("check.warning", what=what)]


def _files_in(folder: Path) -> Iterator[str]:
    for parent, folders, files in os.walk(folder):
        folders[:] = sorted(name for name in folders if not is_clutter(name))
        for name in sorted(set(files) - {".DS_Store"}):
            yield Path(parent, name).relative_to(folder).as_posix()


def _is_secret(path: Path, stems: set[str]) -> bool:
    """A program for one of these puzzles, or any puzzle that has more than pupils would get."""
    endings = path.name.lower().split(".")[1:]
    if not path.is_file() or {"py", "json"}.isdisjoint(endings):
        return False
    with suppress(InputError):
        text = decode(read_bytes(path), path.name)
        if "py" in endings:
            named = puzzle_named_in(text) or ""
            chapter = chapter_of(named) if named else None
            return (chapter.stem if chapter else Path(named).stem).casefold() in stems
        data = parse_json(text, path.name)
        if isinstance(data, dict) and "input" in data:
            data.pop("$schema", None)
            return not _goes_out_whole(data)
    return False


def _goes_out_whole(data: dict[str, object]) -> bool:
    try:
        return for_pupils(data) == data
    except InputError:
        return False
