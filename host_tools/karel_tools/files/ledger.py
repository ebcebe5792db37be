"""Which files Karel wrote, and what each held. One that has since been edited is the user's."""

import hashlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from pathlib import Path

# Half of SHA-256: ample to notice an edit, on a drive where space is short.
_DIGITS = 32


class Ledger:
    """Names are relative paths with forward slashes. One that leads elsewhere is dropped."""

    def __init__(self, entries: Iterable[tuple[str, str]] = ()) -> None:
        """From pairs of a name and a digest. A name may come with several."""
        self._digests: dict[str, list[str]] = {}
        for name, digest in entries:
            if leads_down(name):
                self._digests.setdefault(name, []).append(digest)

    @classmethod
    def of(cls, files: Iterable[tuple[str, bytes]]) -> "Ledger":
        return cls((name, _digest(content)) for name, content in files)

    @classmethod
    def from_lines(cls, text: str) -> "Ledger":
        """Reads what `lines` writes."""
        parts = (line.partition(" ") for line in text.split("\n"))
        return cls((name, digest) for digest, _, name in parts)

    def lines(self) -> str:
        """For a ledger that is kept as a text file."""
        entries = sorted(self._digests.items())
        return "".join(f"{digest} {name}\n" for name, digests in entries for digest in digests)

    def add(self, name: str, content: bytes, replacing: bytes | None = None) -> None:
        """What it is `replacing` stays known, in case the new one never takes its place."""
        if leads_down(name):
            self._digests[name] = [
                _digest(each) for each in (replacing, content) if each is not None
            ]

    def __iter__(self) -> Iterator[str]:
        return iter(self._digests)

    def __contains__(self, name: object) -> bool:
        return name in self._digests

    def short_digests(self) -> dict[str, str]:
        """The newest of each name, for a ledger that is kept as JSON."""
        return {name: digests[-1][:_DIGITS] for name, digests in self._digests.items()}

    def vouches_for(self, name: str, content: bytes | None) -> bool:
        """Did Karel write this file, exactly as it is now?"""
        known = [digest[:_DIGITS] for digest in self._digests.get(name, ())]
        return content is not None and bool(known) and _digest(content)[:_DIGITS] in known

    def stale(self, wanted: Iterable[str], read: Callable[[str], bytes | None]) -> list[str]:
        """What Karel wrote, nobody has edited, and is no longer wanted."""
        # Where letter case is ignored, a name that differs only in case is still in use.
        in_use = set(map(str.casefold, wanted))
        unused = (name for name in self if name.casefold() not in in_use)
        return [name for name in unused if self.vouches_for(name, read(name))]


def leads_down(name: str) -> bool:
    """Is this a path that stays inside its folder, on any system?"""
    parts = name.split("/")
    return set(name).isdisjoint("\\:\0") and all(part not in ("", ".", "..") for part in parts)


def remove_file(root: Path, name: str) -> None:
    """Also removes the folders that this leaves empty."""
    (root / name).unlink()
    with suppress(OSError):
        for folder in Path(name).parents[:-1]:
            (root / folder).rmdir()


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()
