"""Folders of numbered attempts, as in Teams' `Submitted files/NAME/ASSIGNMENT/Version 2`."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable

from karel_tools.files.archives import Entry, Parts

_VERSION = re.compile(
    r"(?:vers(?:i[oó]ne?|ão|ie|jon|iune)|wersja|sürüm|версия|バージョン|版本|버전|attempt) ?(\d{1,4})",
    re.IGNORECASE,
)


def assignment_folders(entries: Iterable[Entry]) -> set[Parts]:
    """The path of each NAME/ASSIGNMENT. It takes two students to tell them from one's own."""
    found = {entry.parts[:at] for entry in entries if (at := _version_at(entry)) >= 2}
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


def _version_at(entry: Entry) -> int:
    return next((at for at, name in enumerate(entry.parts[:-1]) if _VERSION.fullmatch(name)), -1)


def _number(name: str) -> int:
    return int(re.sub(r"\D", "", name))


def _is_teams_own(path: Parts) -> bool:
    return path[-3:-2] == ("Submitted files",)
