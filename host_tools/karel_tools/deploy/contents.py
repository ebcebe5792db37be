"""Decides what a drive should hold, given what it holds already."""

import re
from dataclasses import dataclass, field
from pathlib import Path

from karel.messages import Message
from karel_sim.data import CHAPTERS, FIRMWARE
from karel_tools.deploy.library import clean_text, library_files
from karel_tools.deploy.manifest import MANIFEST, Files, Manifest, digests
from karel_tools.deploy.program_files import SCRIPT, ProgramFiles
from karel_tools.deploy.puzzle_files import places_for
from karel_tools.deploy.settings import SETTINGS, with_language
from karel_tools.deploy.snapshot import Snapshot

# What a new board comes with.
_NO_WORK_IN_IT = re.compile(rb"""\s*(print\(["']Hello,? World!?["']\))?\s*""")


@dataclass
class Contents:
    """`library` ships with Karel. `origins` are the user's files that `program` was made from."""

    library: Files = field(default_factory=dict)
    program: Files = field(default_factory=dict)
    settings: Files = field(default_factory=dict)
    manifest: Manifest = field(default_factory=lambda: Manifest({}, {}))
    origins: list[Path] = field(default_factory=list)
    warnings: list[Message] = field(default_factory=list)
    notes: list[Message] = field(default_factory=list)

    def files(self) -> Files:
        """In the order to write them. The script is last, so it finds all that it needs."""
        files = self.library | self.program | self.settings | {MANIFEST: self.manifest.to_bytes()}
        return {name: files[name] for name in sorted(files, key=lambda name: name == SCRIPT)}


def gather(program_path: Path | None, drive: Snapshot, language: str | None) -> Contents:
    contents = Contents()
    program = ProgramFiles(program_path, drive) if program_path else None
    if program:
        contents.program = program.files
        contents.origins, contents.warnings = program.origins, program.warnings
        if drive.read(SCRIPT) is None and drive.read("main.py") and "main.py" not in program.files:
            contents.notes.append(Message("deploy.main_hidden"))
    else:
        _offer_starter(contents, drive)
    code = [content for name, content in contents.program.items() if name.endswith(".py")]
    contents.library = library_files(code)
    _place_chapters(contents, drive)
    for name, path in program.chapters.items() if program else ():
        _unhide_chapter(contents, drive, name, clean_text(path))
    if language:
        contents.settings[SETTINGS] = with_language(drive.read(SETTINGS) or b"", language)
    contents.manifest = _manifest(contents, drive)
    return contents


def _offer_starter(contents: Contents, drive: Snapshot) -> None:
    """A code.py would also push a main.py aside, since a board runs only the first it finds."""
    for name in (SCRIPT, "main.py", "main.txt"):
        if not _NO_WORK_IN_IT.fullmatch(drive.read(name) or b""):
            contents.notes.append(Message("deploy.kept_program", file=name))
            return
    contents.program[SCRIPT] = clean_text(FIRMWARE / SCRIPT)


def _place_chapters(contents: Contents, drive: Snapshot) -> None:
    """Someone else's chapter of the same name stays, as Adafruit's must.

    Ours then goes in the root, where `run(main, NAME)` looks first, while a program that
    asks for "chapters/NAME.json" still gets theirs.
    """
    for path in sorted(CHAPTERS.glob("[!.]*.json")):
        content = clean_text(path)
        for place in (f"chapters/{path.name}", path.name):
            is_free = drive.read(place) in (None, content) or place in drive.manifest.library
            if is_free and place not in contents.program:
                contents.library[place] = content
                break


def _unhide_chapter(contents: Contents, drive: Snapshot, name: str, chapter: bytes) -> None:
    """Sees that the board will play the chapter that the laptop did, or says why not."""
    for place in places_for(name):
        found = contents.library.get(place) or drive.read(place)
        if found is None:
            continue
        if found != chapter and drive.is_untouched(place):
            contents.library[place] = chapter
        elif found != chapter:
            contents.warnings.append(Message("deploy.own_chapter", file=place))
        return


def _manifest(contents: Contents, drive: Snapshot) -> Manifest:
    """An earlier program's files stay on the drive, since a code.py may still use them."""
    earlier = drive.manifest.program.items()
    written = contents.library | contents.program
    program = {name: digest for name, digest in earlier if name not in written}
    # A program that lives on the drive has no copy elsewhere, so it stays the user's.
    if not any(map(drive.contains, contents.origins)):
        program |= digests(contents.program)
    return Manifest(digests(contents.library), program)
