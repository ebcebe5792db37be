"""Copies pupils' programs off the boards, into a folder for each. No board is written to."""

import itertools
from collections.abc import Iterator, Sequence
from pathlib import Path

from karel.device.drive import CHOICE_FILE
from karel.engine.errors import InputError
from karel.messages import Message
from karel_sim.check import LIBRARY_NAMES
from karel_tools.deploy.class_set import ClassSet
from karel_tools.deploy.course_files import menu_program
from karel_tools.deploy.drive_files import SCRIPT, DriveFiles, Files
from karel_tools.deploy.fitness import BOOTLOADER_FILE
from karel_tools.deploy.mounts import Drive, choose_drives
from karel_tools.files.places import require_folder
from karel_tools.files.replacing import save_outputs
from karel_tools.terminal.console import echo

# A board runs the first of these that it has.
_START_ORDER = ("code.txt", SCRIPT, "main.py", "main.txt")
# The board's own. An old secrets.py holds a Wi-Fi password.
_NOT_A_PUPILS = ("lib", "sd", "boot.py", "repl.py", "safemode.py", "secrets.py")
_NOR_THESE = (".", "$", "system volume", "adafruit_", "karel_old", "karel_backups")


def collect(output: Path, folders: Sequence[Path]) -> None:
    """From the folders given, or else from every board that is plugged in."""
    require_folder(output)
    boards = ClassSet(choose_drives(folders, every=not folders))
    taken: set[str] = set()
    for drive in boards.drives:
        with boards.working_on(drive):
            files = _pupils_files(drive)
            folder = output / _own_name(drive.folder_name, taken)
            for note in save_outputs(folder, files, keep_old=True):
                echo(note)
            boards.results[drive] = Message("deploy.row_collected", folder=folder, count=len(files))
    boards.show_table()
    echo(Message("deploy.grade_them", folder=output))


def _own_name(wanted: str, taken: set[str]) -> str:
    names = itertools.chain([wanted], (f"{wanted}_{number}" for number in itertools.count(2)))
    name = next(name for name in names if name.lower() not in taken)
    taken.add(name.lower())
    return name


def _pupils_files(drive: Drive) -> Files:
    if drive.is_bootloader:
        raise InputError(Message("deploy.bootloader", file=drive.root / BOOTLOADER_FILE))
    there = drive.files()
    files = {
        name: content
        for name in _names(there)
        if (content := there.read(name)) is not None and _is_work(there, name, content)
    }
    # The grader reads .py files, and must get the one that the board runs.
    started = next((name for name in files if name.lower() == _START_ORDER[0]), None)
    if started and SCRIPT in files:
        files[SCRIPT + ".unused"] = files.pop(SCRIPT)
    for name in list(files):
        if name.lower() in _START_ORDER and name.lower().endswith(".txt"):
            files.setdefault(name.lower().replace(".txt", ".py"), files.pop(name))
    if not any(name.lower().endswith((".py", ".py.txt")) for name in files):
        raise InputError(Message("deploy.no_program", drive=drive.root))
    return files


def _names(drive: DriveFiles) -> Iterator[str]:
    for entry in drive.entries("") or ():
        is_library = entry.lower().removesuffix(".py") in LIBRARY_NAMES
        if not (
            is_library or entry.lower() in _NOT_A_PUPILS or entry.lower().startswith(_NOR_THESE)
        ):
            for name in drive.files_under(entry):
                wanted = name.lower().endswith((".py", ".py.txt", ".json"))
                if wanted or name.lower() in (*_START_ORDER, CHOICE_FILE):
                    yield name


def _is_work(drive: DriveFiles, name: str, content: bytes) -> bool:
    if drive.manifest.library.vouches_for(name, content) or content == menu_program():
        return False
    return b'"input"' in content or not name.lower().endswith(".json")
