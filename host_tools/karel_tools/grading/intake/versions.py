"""Folders of numbered attempts, as in Teams' `Submitted files/NAME/ASSIGNMENT/Version 2`."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable

from karel_tools.files.archives import Entry, Parts

TEAMS_FOLDERS = ("Submitted files", "提出済みのファイル")

_VERSION = re.compile(
    r"(?:vers(?:i[oó]ne?|ão|ie|jon|iune)|wersja|sürüm"
    r"|версия|バージョン|版本|버전|attempt) ?(\d{1,4})",
    re.IGNORECASE,
)


def assignment_folders(entries: Iterable[Entry]) -> set[Parts]:
    """The path of each NAME/ASSIGNMENT. It takes two students to tell them from one's own."""
    found = {entry.parts[:depth] for entry in entries if (depth := _assignment_depth(entry)) >= 2}
    is_shared = any(count > 1 for count in Counter(path[-1] for path in found).values())
    return found if is_shared or any(_is_teams_own(path) for path in found) else set()


def handed_in(entries: list[Entry], choose: Callable[[list[str]], list[str]]) -> list[Entry]:
    """Without the drafts in `Working files`, and without the assignments that `choose` leaves."""
    folders = assignment_folders(entries)
    if not folders:
        return entries
    titles = sorted({path[-1] for path in folders})
    wanted = choose(titles) if titles[1:] else titles
    others = {path for path in folders if path[-1] not in wanted}
    homes, students = {path[:-2] for path in folders}, {path[-2] for path in folders}
    drafts = {
        entry.parts[: len(home)]
        for home in homes - {()}
        for entry in entries
        if entry.parts[: len(home) - 1] == home[:-1]
        and not students.isdisjoint(entry.parts[len(home) : len(home) + 1])
    }
    unwanted = others | (drafts - homes)
    # Whoever has only other assignments has handed in nothing for this one.
    unwanted |= {path[:-1] for path in others} - {path[:-1] for path in folders - others}
    return [
        entry
        for entry in entries
        if unwanted.isdisjoint(entry.parts[:depth] for depth in range(len(entry.parts) + 1))
    ]


def latest(entries: list[Entry]) -> tuple[list[Entry], list[str]]:
    """One student's files without the earlier versions, and the folders that replaced any."""
    versions: dict[Parts, set[str]] = defaultdict(set)
    places = [(entry, _version_at(entry)) for entry in entries]
    for entry, at in places:
        if at >= 0:
            versions[entry.parts[:at]].add(entry.parts[at])
    last = {path: max(sorted(names), key=_number) for path, names in versions.items()}
    kept = [entry for entry, at in places if at < 0 or entry.parts[at] == last[entry.parts[:at]]]
    return kept, ["/".join((*path, last[path])) for path in last if len(versions[path]) > 1]


def _assignment_depth(entry: Entry) -> int:
    """In Teams' own folder, an assignment may have no folders of versions."""
    above = entry.parts[:-3] if entry.read else entry.parts[:-2]
    depths = (at + 3 for at, name in enumerate(above) if name in TEAMS_FOLDERS)
    return next(depths, _version_at(entry))


def _version_at(entry: Entry) -> int:
    return next((at for at, name in enumerate(entry.parts[:-1]) if _VERSION.fullmatch(name)), -1)


def _number(name: str) -> int:
    return int(re.sub(r"\D", "", name))


def _is_teams_own(path: Parts) -> bool:
    return "".join(path[-3:-2]) in TEAMS_FOLDERS
