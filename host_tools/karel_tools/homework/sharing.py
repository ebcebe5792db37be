"""Writes a handout or a site into a folder that is to be shared with pupils."""

import os
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from pathlib import Path

from karel.engine.errors import InputError
from karel.messages import Message
from karel_sim.files import decode, read_bytes
from karel_sim.formats import for_pupils, parse_json
from karel_sim.tutor import puzzle_named_in
from karel_tools.course import chapter_of
from karel_tools.files.archives import is_clutter, listed
from karel_tools.files.output_folder import OutputFolder

_MOST_NAMED = 5


def share(
    root: Path, job: str, files: Mapping[str, bytes], puzzles: Sequence[Path]
) -> list[Message]:
    """Also removes what the `job` wrote there before, such as a puzzle that has been withdrawn.

    Raises InputError if the folder holds the teacher's `puzzles`, an answer or a hidden world.
    """
    with OutputFolder(root, job) as folder:
        if any(each.resolve().is_relative_to(root.resolve()) for each in puzzles):
            raise InputError(Message("handout.same_folder", folder=root))
        stems = {each.stem.casefold() for each in puzzles}
        theirs = (name for name in _files_in(root) if not folder.own(name))
        secrets = [name for name in theirs if _is_secret(root / name, stems, files.get(name))]
        if secrets:
            names = listed(secrets, _MOST_NAMED)
            raise InputError(Message("handout.secrets", folder=root, names=names))
        folder.draft(files)
        notes = folder.replace()
        folder.remove_stale()
    if others := [name for name in _files_in(root) if name not in files]:
        what = Message("handout.others", folder=root, names=listed(others, _MOST_NAMED))
        notes.append(Message("check.warning", what=what))
    return notes


def _files_in(folder: Path) -> Iterator[str]:
    for parent, folders, files in os.walk(folder):
        folders[:] = sorted(name for name in folders if not is_clutter(name))
        for name in sorted(set(files) - {".DS_Store"}):
            yield Path(parent, name).relative_to(folder).as_posix()


def _is_secret(path: Path, stems: set[str], to_write: bytes | None) -> bool:
    """A program for one of these puzzles, or any puzzle that has more than pupils would get."""
    endings = path.name.lower().split(".")[1:]
    if not path.is_file() or {"py", "json"}.isdisjoint(endings):
        return False
    with suppress(InputError):
        if (content := read_bytes(path)) == to_write:
            return False
        text = decode(content, path.name)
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
