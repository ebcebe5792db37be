"""Saves a command's output by the one rule for a file in the way, which `OutputFolder` holds."""

from collections.abc import Mapping
from pathlib import Path

from karel.messages import Message
from karel_sim.files import write_atomically
from karel_tools.files.output_folder import OutputFolder, spare_name
from karel_tools.files.places import require_writable


def save_output(
    path: Path, content: str | bytes | None, *, keep_old: bool = False
) -> list[Message]:
    """With None, removes it. The messages say what was kept, and where."""
    if content is None:
        return OutputFolder(path.parent).remove(path.name)
    # A page may name a file whose name is not Unicode.
    new = content.encode(errors="replace") if isinstance(content, str) else content
    if _is_a_stream(path):
        path.write_bytes(new)
        return []
    require_writable(path, through_link=False)
    return save_outputs(path.parent, {path.name: new}, keep_old=keep_old)


def save_outputs(
    root: Path, files: Mapping[str, bytes], *, keep_old: bool = False
) -> list[Message]:
    """Makes the folders too. If any file is refused, none is written."""
    with OutputFolder(root) as folder:
        folder.draft(files)
        return folder.replace(keep_old=keep_old)


def save_edit(path: Path, content: str | bytes, *, keep_old: bool) -> list[Message]:
    """Changes a file that the user asked to have changed, so a link is followed."""
    require_writable(path)
    new = content.encode() if isinstance(content, str) else content
    notes = []
    if keep_old and path.is_file() and (old := path.read_bytes()) != new:
        copy = spare_name(path)
        write_atomically(copy, old)
        notes.append(Message("replacing.kept", file=path, copy=copy))
    write_atomically(path, new)
    return notes


def _is_a_stream(path: Path) -> bool:
    """A device or a pipe. /dev/stdout is one even while it is a link to a file."""
    is_special = path.exists() and not path.is_file() and not path.is_dir()
    return is_special or (path.is_symlink() and str(path.parent) in ("/dev", "/dev/fd"))
