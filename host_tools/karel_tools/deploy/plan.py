"""Works out every change to a drive before any is made. It only reads."""

import itertools
import posixpath
import re
import time
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Literal, NamedTuple

from karel.engine.errors import InputError
from karel.messages import Message
from karel_sim.check import DEPLOYED_STACK, default_stack
from karel_tools.deploy.course_files import chapter_puzzles, course_files, menu_program
from karel_tools.deploy.drive_files import (
    MANIFEST,
    SCRIPT,
    SETTINGS,
    DriveFiles,
    Files,
    Manifest,
    setting,
    text_setting,
    with_setting,
)
from karel_tools.deploy.fitness import board_warnings, refuse_unfit
from karel_tools.deploy.program_copy import ProgramCopy
from karel_tools.deploy.puzzle_copy import PuzzleCopy, places_for
from karel_tools.files.ledger import Ledger
from karel_tools.files.zipping import zipped

_LANGUAGE_KEY = "KAREL_LANG"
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
    puzzles: PuzzleCopy | None = None,
    to_menu: bool = False,
    keep_in: str = "",
    set_stack: bool = True,
) -> Plan:
    """Raises InputError for a drive that cannot take Karel.

    With no `program`, a board keeps its own unless `to_menu`. `puzzles` are for the menu.
    For a caller with no other place for backups, `keep_in` names a folder on the drive, and the
    first steps copy there what later ones replace.
    """
    refuse_unfit(drive)
    settings = _settings(drive.read(SETTINGS) or b"", language, set_stack)
    wanted = _Wanted(drive, library, program, puzzles)
    if not program:
        wanted.offer_menu(to_menu)
    wanted.add_course(text_setting(settings, _LANGUAGE_KEY))
    files = wanted.library | wanted.program | ({SETTINGS: settings} if settings else {})
    files[MANIFEST] = wanted.manifest().to_bytes()
    _refuse_blocked(drive, files)
    writes = {name: content for name, content in files.items() if drive.read(name) != content}
    removals, renames = _clearing(drive, files)
    replaced = [name for name in (*writes, *removals) if name != MANIFEST]
    moved = [file for name in renames for file in drive.files_under(name)]
    at_risk = [name for name in replaced if _is_someones(drive, name)] + moved
    backups = {name: old for name in at_risk if (old := drive.read(name))}

    steps = []
    # A renamed file is still there, and settings.toml only gains lines.
    lost = {name: old for name, old in backups.items() if name not in (*moved, SETTINGS)}
    if keep_in and lost:
        folder = _keeping_folder(drive, keep_in, lost)
        kept = {f"{folder}/{name}": old for name, old in lost.items()}
        steps += [Step("write", name, old) for name, old in kept.items() if drive.read(name) != old]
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


def _is_someones(drive: DriveFiles, name: str) -> bool:
    """A program that deploy put there counts too: it may be a classmate's only copy."""
    content = drive.read(name)
    return content != menu_program() and not drive.manifest.library.vouches_for(name, content)


def _keeping_folder(drive: DriveFiles, keep_in: str, lost: Files) -> str:
    """One that holds these very files already, since a drive is small, or else a new one."""
    for entry in drive.entries(keep_in) or ():
        if all(drive.read(f"{keep_in}/{entry}/{name}") == old for name, old in lost.items()):
            return f"{keep_in}/{entry}"
    return _free_name(drive, (f"{keep_in}/{number}" for number in itertools.count(1)))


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
        settings = with_setting(settings, _LANGUAGE_KEY, f'"{language}"')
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

    def __init__(
        self,
        drive: DriveFiles,
        library: Files,
        program: ProgramCopy | None,
        puzzles: PuzzleCopy | None,
    ) -> None:
        self._drive = drive
        self._bundled = program.bundled if program else {}
        self._origins: list[Path] = []
        self.library = dict(library)
        self.program: Files = {}
        self.warnings = board_warnings(drive)
        self.notes: list[Message] = []
        for copy in (program, puzzles):
            if copy:
                self.program |= copy.files
                self._origins += copy.origins
                self.warnings += copy.warnings
        hides_main = program and drive.read(SCRIPT) is None and drive.read("main.py")
        if hides_main and "main.py" not in self.program:
            self.notes.append(Message("deploy.main_hidden"))

    def add_course(self, language: str) -> None:
        self._place_chapters()
        for name, content in course_files(language).items():
            if self._is_free(name, content):
                self.library[name] = content
        for name, chapter in self._bundled.items():
            self._unhide(name, chapter)

    def manifest(self) -> Manifest:
        """An earlier program's files stay on the drive, since a code.py may still use them."""
        earlier = self._drive.manifest.program.short_digests().items()
        written = self.library | self.program
        entries = [(name, digest) for name, digest in earlier if name not in written]
        # A program that lives on the drive has no copy elsewhere, so it stays the user's.
        if not any(map(self._drive.contains, self._origins)):
            entries += Ledger.of(self.program.items()).short_digests().items()
        return Manifest(Ledger.of(self.library.items()), Ledger(entries))

    def offer_menu(self, always: bool) -> None:
        """A code.py would also push a main.py aside, since a board runs only the first it finds."""
        for name in (SCRIPT, "main.py", "main.txt"):
            there = self._drive.read(name) or b""
            if always or (name == SCRIPT and there == menu_program()):
                break
            if not _NO_WORK_IN_IT.fullmatch(there):
                self.notes.append(Message("deploy.kept_program", file=name))
                return
        self.program[SCRIPT] = menu_program()

    def _is_free(self, place: str, content: bytes | None) -> bool:
        """Is nothing of someone else's there?"""
        is_ours = (
            self._drive.read(place) in (None, content) or place in self._drive.manifest.library
        )
        return is_ours and place not in self.program

    def _place_chapters(self) -> None:
        """Someone else's chapter of the same name or number stays, as Adafruit's must.

        Ours then goes in the root, where `run(main, NAME)` looks first, while a program that
        asks for "chapters/NAME.json" still gets theirs.
        """
        drive = self._drive
        chapters = chapter_puzzles()

        def is_free(place: str) -> bool:
            return self._is_free(place, chapters.get(posixpath.basename(place)))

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
        content = chapter_puzzles()[chapter.name] if chapter else None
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
