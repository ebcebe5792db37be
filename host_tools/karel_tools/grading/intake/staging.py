"""Copies one submission into a scratch folder, ready to run."""

import codecs
from contextlib import suppress
from pathlib import Path

from karel.engine.errors import InputError
from karel.messages import Message
from karel_tools.grading.intake import names
from karel_tools.grading.intake.choosing import Parts, programs_in
from karel_tools.grading.intake.roster import Submission
from karel_tools.grading.intake.unpacking import Files, Unpacked

_LISTED = 3
_WIDE_MARKS = (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE, codecs.BOM_UTF32_BE)


class Staged:
    """A submission's program with the files beside it. Raises InputError if there is none."""

    def __init__(self, submission: Submission, puzzle_name: str, wanted: str | None) -> None:
        unpacked = Unpacked(submission.files)
        programs = programs_in(unpacked.files, puzzle_name, wanted)
        if not programs:
            raise InputError(*unpacked.problems, _why_no_program(unpacked.files, wanted))
        self._files = unpacked.files
        self._program = programs[0]
        self.file = "/".join(self._program)
        self.notes = unpacked.problems[:_LISTED]
        if programs[1:]:
            self.notes.append(Message("grade.chosen", file=self.file, others=_listed(programs[1:])))
        if self.file.lower().endswith(".txt"):
            self.notes.append(Message("grade.text_extension", file=self.file))

    def write(self, folder: Path) -> Path:
        """The program's path, once it and all beside or below it are in the folder."""
        *parents, name = self._program
        for parts, data in self._files.items():
            if parts != self._program and list(parts[: len(parents)]) == parents:
                path = folder.joinpath(*map(_name_to_run_under, parts[len(parents) :]))
                # A zip can hold both a file and a folder of one name.
                with suppress(OSError):
                    path.parent.mkdir(parents=True, exist_ok=True)
                    path.write_bytes(data)
        program = folder / _name_to_run_under(name)
        program.write_bytes(self._files[self._program])
        return program

    def check_is_text(self) -> None:
        data = self._files[self._program]
        if not data.strip(b" \t\r\n\0\xef\xbb\xbf\xfe\xff"):
            raise InputError(Message("grade.empty", file=self.file))
        if _is_binary(data) or data.startswith((b"{\\rtf", b"%PDF")):
            raise InputError(Message("grade.binary", file=self.file))


def _is_binary(data: bytes) -> bool:
    """Text has next to no control characters, once the padding of UTF-16 is set aside."""
    if data.startswith(_WIDE_MARKS):
        return False
    start = data[:4096].replace(b"\0", b"")
    controls = sum(byte < 9 or 13 < byte < 26 for byte in start)
    return controls * 25 > len(start)


def _name_to_run_under(name: str) -> str:
    return names.safe_name(names.stem(name) + ".py" if names.is_python(name) else name)


def _why_no_program(files: Files, wanted: str | None) -> Message:
    if not files:
        return Message("grade.no_files")
    return Message("grade.no_program", wanted=wanted or ".py", files=_listed(sorted(files)))


def _listed(files: list[Parts]) -> str:
    return ", ".join(map("/".join, files[:_LISTED])) + (", ..." if files[_LISTED:] else "")
