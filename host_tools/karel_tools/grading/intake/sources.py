"""What a class handed in, as a list of files: from a path, or from bytes."""

import io
import json
import zipfile
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from karel.engine.errors import InputError
from karel.messages import Message
from karel_sim.files import MEGABYTE, read_text
from karel_tools.files.archives import (
    ZIP_FAULTS,
    Entry,
    bytes_entries,
    file_entry,
    folder_entries,
    is_python,
    is_zip,
    stem,
    zip_entries,
)


class HandedIn(NamedTuple):
    """A folder's files, or a zip's. `owner` names the student, if all of it is one's."""

    name: str
    entries: list[Entry]
    was_zipped: bool = False
    owner: str | None = None
    warnings: tuple[Message, ...] = ()


def from_files(files: Mapping[str, bytes], name: str = "class") -> HandedIn:
    """By path, with forward slashes. A lone zip is opened, as `from_path` would open it."""
    only = next(iter(files)) if len(files) == 1 else ""
    if is_zip(only) and "/" not in only:
        return _from_zip(stem(only), _open_zip(io.BytesIO(files[only]), only))
    return HandedIn(name, bytes_entries(files))


@contextmanager
def from_path(
    source: Path, one_student: bool = False, skip: Callable[[str], bool] = lambda folder: False
) -> Iterator[HandedIn]:
    """A folder, a zip or one program. Its files can be read while the context lasts."""
    owner = _gradescopes_student(source)
    owner = "" if one_student and owner is None else owner
    if source.is_dir():
        entries = list(folder_entries(str(source), skip))
        yield HandedIn(source.resolve().name, entries, owner=owner)
    elif not source.exists():
        raise InputError(Message("intake.missing", path=str(source)))
    elif is_python(source.name):
        yield HandedIn(stem(source.name), [file_entry(source)], owner=owner)
    else:
        with _open_zip(source, str(source)) as archive:
            yield _from_zip(stem(source.name), archive)._replace(owner=owner)


def _from_zip(name: str, archive: zipfile.ZipFile) -> HandedIn:
    warnings: list[Message] = []
    entries = zip_entries(archive, warnings.append)
    return HandedIn(name, entries, was_zipped=True, warnings=tuple(warnings))


def _open_zip(source: Path | io.BytesIO, name: str) -> zipfile.ZipFile:
    try:
        return zipfile.ZipFile(source)
    except PermissionError:
        raise
    except ZIP_FAULTS as error:
        raise InputError(Message("intake.not_a_class", path=name)) from error


def _gradescopes_student(folder: Path) -> str | None:
    """Whose work it is, if this is the folder that Gradescope hands to an autograder."""
    metadata = folder.resolve().parent / "submission_metadata.json"
    if folder.resolve().name != "submission" or not metadata.is_file():
        return None
    with suppress(InputError, ValueError, LookupError, TypeError):
        users = json.loads(read_text(metadata, 64 * MEGABYTE))["users"]
        return ", ".join(user["name"] for user in users)
    return ""
