"""The tree of a deploy to an empty drive, as a zip."""

import io
import time
import zipfile
from pathlib import Path

from karel.engine.errors import InputError
from karel.messages import Message
from karel_sim.files import write_atomically
from karel_tools.console import echo, warn
from karel_tools.deploy.contents import gather
from karel_tools.deploy.manifest import Files
from karel_tools.deploy.snapshot import Snapshot

_PLAIN_FILE = 0o100644 << 16


def bundle(program: Path | None, output: Path, language: str | None = None) -> None:
    if output.is_file() and output.stat().st_size and output.suffix.lower() != ".zip":
        raise InputError(Message("deploy.not_a_zip", file=output))
    contents = gather(program, Snapshot(None), language)
    for warning in contents.warnings:
        warn(warning)
    files = contents.files()
    write_atomically(output, _zipped(files))
    echo(Message("deploy.bundled", file=output, count=len(files)), fg="green")
    echo(Message("deploy.drag_it"))
    if contents.settings:
        echo(Message("deploy.bundled_settings", language=language))


def _zipped(files: Files) -> bytes:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, content in files.items():
            entry = zipfile.ZipInfo(name, time.localtime()[:6])
            entry.external_attr = _PLAIN_FILE
            archive.writestr(entry, content, zipfile.ZIP_DEFLATED)
    return buffer.getvalue()
