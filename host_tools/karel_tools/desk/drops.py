"""Makes one class of all that a teacher has dropped on the desk, at whatever times."""

from collections.abc import Mapping, Sequence

from karel.engine.errors import InputError
from karel.messages import Message
from karel_tools.files.archives import Entry, bytes_entries
from karel_tools.grading.intake.puzzle_index import PuzzleIndex
from karel_tools.grading.intake.sorting import Sorter
from karel_tools.grading.intake.sources import HandedIn, from_files
from karel_tools.grading.intake.versions import TEAMS_FOLDERS

Drop = Mapping[str, bytes]


def together(drops: Sequence[Drop], index: PuzzleIndex, name: str) -> HandedIn:
    """One drop is read as the command reads it. A later one adds to the earlier."""
    if len(drops) == 1:
        return _opened(drops[0], name)
    entries: dict[str, Entry] = {}
    warnings: list[Message] = []
    for drop in drops:
        try:
            part = _part_of_a_class(drop, index, name)
        except InputError as error:
            warnings += error.problems
            continue
        for entry in part.entries:
            earlier = entries.get(entry.path)
            if earlier and earlier.size != entry.size:
                warnings.append(Message("desk.replaced", file=entry.path))
            entries[entry.path] = entry
        warnings += part.warnings
    return HandedIn(name, list(entries.values()), warnings=tuple(warnings))


def _opened(drop: Drop, name: str) -> HandedIn:
    """What is inside a lone zip or folder."""
    part = from_files(drop, name)
    entries = part.entries
    if part.name in TEAMS_FOLDERS:
        entries = [each.moved(part.name, *each.parts) for each in entries]
    # Teams' folder always stays, so that late work beside it leaves the keys of choices alone.
    if any(each.parts[0] in TEAMS_FOLDERS for each in entries):
        return HandedIn(name, entries, warnings=part.warnings)
    folder = _only_folder(entries)
    return HandedIn(folder, _inside(entries)) if folder and not part.was_zipped else part


def _part_of_a_class(drop: Drop, index: PuzzleIndex, name: str) -> HandedIn:
    """A download is opened, so that a newer one lies over it. One pupil's keeps its name."""
    part = _opened(drop, name)
    found = Sorter(index, None, False, list).submissions(part)
    if len(found) <= 1 and not any(each.section or each.person.platform for each in found):
        return HandedIn(name, bytes_entries(drop))
    is_wrapped = found[1:] and _only_folder(part.entries) not in ("", *TEAMS_FOLDERS)
    return part._replace(entries=_inside(part.entries)) if is_wrapped else part


def _only_folder(entries: list[Entry]) -> str:
    tops = {each.parts[0] for each in entries}
    return tops.pop() if len(tops) == 1 and _inside(entries) else ""


def _inside(entries: list[Entry]) -> list[Entry]:
    return [each.moved(*each.parts[1:]) for each in entries if each.parts[1:]]
