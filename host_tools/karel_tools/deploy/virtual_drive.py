"""Drives for the virtual board: a fresh one, and whether another can be booted."""

from pathlib import Path

from karel.engine.errors import InputError
from karel.messages import Message
from karel_sim.source import load_program
from karel_tools.deploy.drive_files import BOOT_OUT, MountedFiles
from karel_tools.deploy.library import library_files
from karel_tools.deploy.plan import plan_deploy
from karel_tools.deploy.program_copy import ProgramCopy

_BANNER = "Adafruit CircuitPython 10.3.1 on Blinka; Virtual board with no chip\nBoard ID:{}\n"


def fill_drive(
    folder: Path, board_id: str, program: Path | None = None, language: str | None = None
) -> list[Path]:
    """Deploys to a folder of our own, with no backups. Gives the user's files that went in."""
    folder.mkdir(parents=True, exist_ok=True)
    (folder / BOOT_OUT).write_text(_BANNER.format(board_id), encoding="utf-8")
    drive = MountedFiles(folder)
    copy = ProgramCopy(load_program(program), drive) if program else None
    plan = plan_deploy(drive, library_files(copy.code if copy else ()), copy, language)
    for name, content in plan.writes.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)
    return copy.origins if copy else []


def require_bootable(drive: MountedFiles) -> None:
    """The installed source stands in for compiled files, so they must be of this very Karel."""
    if drive.read("lib/karel/__init__.py") is not None:
        return
    for name, content in library_files().items():
        if name.endswith(".py"):
            is_there = drive.read(name.removesuffix("py") + "mpy") is not None
        else:
            is_there = drive.read(name) == content
        if name.startswith("lib/karel/") and not is_there:
            raise InputError(Message("window.not_deployed", drive=drive.root))
