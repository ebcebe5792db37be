"""Works out every change to a drive before any is made. It only reads."""

import itertools
import json
import posixpath
import re
import time
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Literal, NamedTuple

from karel.engine.errors import InputError
from karel.messages import Message
from karel_sim.check import DEPLOYED_STACK, default_stack
from karel_sim.data import CHAPTERS, FIRMWARE
from karel_tools.deploy.drive_files import (
    MANIFEST,
    SCRIPT,
    SETTINGS,
    DriveFiles,
    Files,
    Manifest,
    setting,
    with_setting,
)
from karel_tools.deploy.library import shipped_text
from karel_tools.deploy.program_copy import ProgramCopy, board_json, places_for
from karel_tools.files.ledger import Ledger
from karel_tools.files.zipping import zipped

OLDEST_VERSION = 9
BOOTLOADER_FILE = "INFO_UF2.TXT"
STACK_KEY = "CIRCUITPY_PYSTACK_SIZE"
# What a new board comes with.
_NO_WORK_IN_IT = re.compile(rb"""\s*(print\(["']Hello,? World!?["']\))?\s*""")


class Step(NamedTuple):
    """A write has `content`. A rename has `new_name`, and may be of a whole folder."""

    kind: Literal["write", "rename", "remove"]
    name: str
    content: bytes = b""
    new_name: str = ""


class Plan(NamedTuple):
    """`backups` are the user's files that the steps touch. Keep them before the first step.

    `stack_bytes` is the Python stack that the board will have afterwards.
    """

    steps: list[Step]
    backups: Files
    unchanged: int
    warnings: list[Message]
    notes: list[Message]
    stack_bytes: int

    @property
    def writes(self) -> Files:
        return {step.name: step.content for step in self.steps if step.kind == "write"}


def plan_deploy(
    drive: DriveFiles,
    library: Files,
    program: ProgramCopy | None = None,
    language: str | None = None,
    *,
    keep_in: str = "",
    set_stack: bool = True,
) -> Plan:
    """Raises InputError for a drive that cannot take Karel.

    For a caller with no other place for backups, `keep_in` names a folder on the drive, and the
    first steps copy there what later ones replace.
    """
    _refuse_unfit(drive)
    wanted = _Wanted(drive, library, program)
    settings = _settings(drive.read(SETTINGS) or b"", language, set_stack)
    files = wanted.library | wanted.program | ({SETTINGS: settings} if settings else {})
    files[MANIFEST] = wanted.manifest().to_bytes()
    _refuse_blocked(drive, files)
    writes = {name: content for name, content in files.items() if drive.read(name) != content}
    removals, renames = _clearing(drive, files)
    replaced = [name for name in (*writes, *removals) if name != MANIFEST]
    moved = [file for name in renames for file in drive.files_under(name)]
    at_risk = [name for name in replaced if not drive.is_untouched(name)] + moved
    backups = {name: old for name in at_risk if (old := drive.read(name))}

    steps = []
    # A renamed file is still there, and settings.toml only gains lines.
    if keep_in and (lost := [name for name in backups if name not in (*moved, SETTINGS)]):
        folder = _free_name(drive, (f"{keep_in}/{number}" for number in itertools.count(1)))
        steps += [Step("write", f"{folder}/{name}", backups[name]) for name in lost]
        wanted.notes.append(Message("deploy.kept_on_drive", folder=folder))
    last = [name for name in (MANIFEST, SCRIPT) if name in writes]
    steps += [Step("write", name, writes[name]) for name in writes if name not in last]
    # What hides our files goes only once they are all there.
    steps += [Step("rename", name, new_name=new_name) for name, new_name in renames.items()]
    # The manifest lists a stale file until it is gone, so that a second try still removes it.
    steps += [Step("remove", name) for name in removals]
    steps += [Step("write", name, writes[name]) for name in last]
    stack = _stack_bytes(settings, drive.boot.major)
    return Plan(steps, backups, len(files) - len(writes), wanted.warnings, wanted.notes, stack)


def bundle_zip(plan: Plan) -> bytes:
    """Of a plan for an empty drive. Make it without `set_stack`: dragging replaces whole files."""
    return zipped(plan.writes, time.localtime()[:6])


def _refuse_unfit(drive: DriveFiles) -> None:
    names = {name.lower(): name for name in drive.entries("") or ()}
    if BOOTLOADER_FILE.lower() in names and not drive.boot.version:
        raise InputError(Message("deploy.bootloader", file=drive.shown(BOOTLOADER_FILE)))
    if (drive.boot.major or OLDEST_VERSION) < OLDEST_VERSION:
        version = drive.boot.version
        raise InputError(Message("deploy.too_old", version=version, oldest=OLDEST_VERSION))
    for name, code in (("code.txt", "deploy.code_txt"), ("code.py.txt", "deploy.code_py_txt")):
        if name in names:
            raise InputError(Message(code, file=drive.shown(names[name])))


def _refuse_blocked(drive: DriveFiles, files: Files) -> None:
    for name in files:
        if drive.read(name) is None and drive.is_folder(name):
            raise InputError(Message("deploy.folder_in_the_way", file=drive.shown(name)))
    for folder in sorted(_folders_of(files)):
        if drive.read(folder) is not None:
            raise InputError(Message("deploy.file_in_the_way", file=drive.shown(folder)))


def _folders_of(files: Files) -> set[str]:
    return {name[:at] for name in files for at, sign in enumerate(name) if sign == "/"}


def _settings(settings: bytes, language: str | None, set_stack: bool) -> bytes:
    if language:
        settings = with_setting(settings, "KAREL_LANG", f'"{language}"')
    if set_stack and setting(settings, STACK_KEY) is None:
        settings = with_setting(settings, STACK_KEY, str(DEPLOYED_STACK))
    return settings


def _stack_bytes(settings: bytes, major: int | None) -> int:
    with suppress(ValueError):  # A board too ignores what is not a positive number.
        if (size := int(setting(settings, STACK_KEY) or "", 0)) > 0:
            return size
    return default_stack(major)


def _clearing(drive: DriveFiles, files: Files) -> tuple[list[str], dict[str, str]]:
    """What to remove, and what to rename: an older Karel's files, and all that would hide ours.

    A board prefers the root to lib, a folder to a file, and a .py to a .mpy.
    """
    removals = drive.manifest.library.stale(files, drive.read)
    ours = {*files, *_folders_of(files)}
    hiding = []
    for name in files:
        base, ending = posixpath.splitext(name)
        if name.startswith("lib/") and ending in (".py", ".mpy"):
            top = base.split("/")[1]
            hiding += [folder for folder in (top, base) if drive.is_folder(folder)]
            hiding += [file for file in (f"{top}.py", f"{top}.mpy") if drive.read(file) is not None]
            if f"{base}.py" not in (*ours, *removals) and drive.read(f"{base}.py") is not None:
                removals.append(f"{base}.py")
    renames = {}
    for name in dict.fromkeys(hiding):
        inside = set(drive.files_under(name))
        if name not in ours and not (inside and inside.issubset(removals)):
            stem, ending = posixpath.splitext(name)
            numbers = itertools.chain([""], itertools.count(2))
            renames[name] = _free_name(drive, (f"{stem}_old{n}{ending}" for n in numbers))
            removals = [file for file in removals if file not in inside]
    return removals, renames


def _free_name(drive: DriveFiles, names: Iterator[str]) -> str:
    return next(name for name in names if drive.read(name) is None and not drive.is_folder(name))


class _Wanted:
    """What the drive should hold. `library` ships with Karel, and `program` is the user's."""

    def __init__(self, drive: DriveFiles, library: Files, program: ProgramCopy | None) -> None:
        self._drive = drive
        self._origins = program.origins if program else []
        self.library = dict(library)
        self.program = dict(program.files) if program else {}
        self.warnings = list(program.warnings) if program else []
        self.notes: list[Message] = []
        if not program:
            self._offer_starter()
        elif drive.read(SCRIPT) is None and drive.read("main.py") and "main.py" not in self.program:
            self.notes.append(Message("deploy.main_hidden"))
        self._place_chapters()
        for name, chapter in program.bundled.items() if program else ():
            self._unhide(name, chapter)

    def manifest(self) -> Manifest:
        """An earlier program's files stay on the drive, since a code.py may still use them."""
        earlier = self._drive.manifest.program.short_digests().items()
        written = self.library | self.program
        entries = [(name, digest) for name, digest in earlier if name not in written]
        # A program that lives on the drive has no copy elsewhere, so it stays the user's.
        if not any(map(self._drive.contains, self._origins)):
            entries += Ledger.of(self.program).short_digests().items()
        return Manifest(Ledger.of(self.library), Ledger(entries))

    def _offer_starter(self) -> None:
        """A code.py would also push a main.py aside, since a board runs only the first it finds."""
        for name in (SCRIPT, "main.py", "main.txt"):
            if not _NO_WORK_IN_IT.fullmatch(self._drive.read(name) or b""):
                self.notes.append(Message("deploy.kept_program", file=name))
                return
        self.program[SCRIPT] = shipped_text(FIRMWARE / SCRIPT)

    def _place_chapters(self) -> None:
        """Someone else's chapter of the same name or number stays, as Adafruit's must.

        Ours then goes in the root, where `run(main, NAME)` looks first, while a program that
        asks for "chapters/NAME.json" still gets theirs.
        """
        drive = self._drive
        chapters = {path.name: _chapter(path) for path in sorted(CHAPTERS.glob("[!.]*.json"))}

        def is_free(place: str) -> bool:
            is_same = drive.read(place) in (None, chapters.get(posixpath.basename(place)))
            return (is_same or place in drive.manifest.library) and place not in self.program

        there = (name for name in drive.entries("chapters") or () if name.endswith(".json"))
        contested = {_number_part(name) for name in there if not is_free(f"chapters/{name}")}
        for name, content in chapters.items():
            if is_free(f"chapters/{name}"):
                self.library[f"chapters/{name}"] = content
            if is_free(name) and (
                _number_part(name) in contested or f"chapters/{name}" not in self.library
            ):
                self.library[name] = content

    def _unhide(self, name: str, chapter: Path | None) -> None:
        """Sees that the board will play the puzzle that the laptop did, or says why not."""
        content = _chapter(chapter) if chapter else None
        places = places_for(name)
        for place in places:
            found = self.library.get(place) or self._drive.read(place)
            if found is None:
                continue
            if found != content and content and self._drive.is_untouched(place):
                self.library[place] = content
            elif found != content:
                self.warnings.append(Message("deploy.own_chapter", file=place))
            return
        # It is named by its number, to which a board takes any file in the root that has it.
        if chapter and content:
            root = {*(self._drive.entries("") or ()), *self.program} - set(self.library)
            if _number_part(chapter.name) in map(_number_part, root):
                self.library[places[0]] = content


def _number_part(name: str) -> str:
    """The "karel_ch02" of "karel_ch02_delivery.json"."""
    return "_".join(name.lower().removesuffix(".json").split("_")[:2])


@cache
def _chapter(path: Path) -> bytes:
    text = shipped_text(path).decode()
    return board_json(json.loads(text), text)
