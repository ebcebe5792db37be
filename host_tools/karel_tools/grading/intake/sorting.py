"""Sorts the files of a class, however they were packed, into one submission for each student.

From the top down, a name is a student's if a platform or the roster says so, and a folder that
holds such names is a class. What neither knows is a student by its own name.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable

from karel.messages import Message
from karel_tools.files.archives import Entry, Parts, is_python, is_zip, listed, members_of, stem
from karel_tools.grading.intake import platforms, versions
from karel_tools.grading.intake.choosing import Work
from karel_tools.grading.intake.platforms import Label, read_label
from karel_tools.grading.intake.puzzle_index import USUAL_NAMES, PuzzleIndex
from karel_tools.grading.intake.sources import HandedIn
from karel_tools.grading.intake.submission import Submission, combined
from karel_tools.grading.names import BRIGHTSPACE, CANVAS, MOODLE, Person, words_of
from karel_tools.grading.rosters.matching import RowFinder
from karel_tools.homework.saved_work import WORK_NOTE

_PUZZLE_FOLDERS = ("chapters", "worlds", "puzzles")
_MOST_MODULES = 10
_CLASS_FOLDER = re.compile(
    r"(period|section|class|block|year|grade|form|per[ií]odo|secci[oó]n|clase|curso)"
    r"[ _-]*(\d\w{0,2}|(?<=[ _-])\w)|\d\d?[º°]?[ _-]?[a-z]"
    r"|\d+(st|nd|rd|th)[ _-]*(period|hour)|(\d+年)?\w{1,2}組|(.*[ _-])?submissions",
    re.IGNORECASE,
)
_USUAL_PART = re.compile(r"^(code|main) - | - (code|main)$", re.IGNORECASE)
# Brightspace lists the download's files in it.
_LISTING = "index.html"

Groups = dict[str, list[Entry]]


class Sorter:
    """With `one_puzzle`, a file's name is all its student's. `choose_folders` picks this homework
    among the assignments of a download that has several.
    """

    def __init__(
        self,
        index: PuzzleIndex,
        finder: RowFinder | None,
        one_puzzle: bool,
        choose_folders: Callable[[list[str]], list[str]],
    ) -> None:
        self.warnings: list[Message] = []
        self._ignored: list[str] = []
        self._index = index
        self._finder = finder
        self._one_puzzle = one_puzzle
        self._choose_folders = choose_folders

    def submissions(self, handed_in: HandedIn) -> list[Submission]:
        name, entries = handed_in.name, sorted(handed_in.entries, key=lambda entry: entry.parts)
        if handed_in.owner is not None:
            return [_own(handed_in.owner or name, entries)]
        if name in versions.TEAMS_FOLDERS:
            name, entries = "", [entry.moved(name, *entry.parts) for entry in entries]
        found = self._sort(name, entries, handed_in.was_zipped)
        if self._ignored:
            files = ", ".join(self._ignored)
            self.warnings.append(Message("intake.ignored", count=len(self._ignored), files=files))
        return found

    def _sort(self, name: str, entries: list[Entry], zipped: bool = False) -> list[Submission]:
        groups = _by_top(versions.handed_in(entries, self._choose_folders))
        context = _shared_words(name, groups)
        groups = self._with_classes_opened(groups, context)
        if _is_file(groups.get(platforms.GRADESCOPE_METADATA, [])):
            return self._from_gradescope(groups)
        work = {top: group for top, group in groups.items() if self._is_work(top, group, context)}
        classes = {top: group for top, group in work.items() if self._is_class(top, group, context)}
        if not classes and self._is_one_students(name, groups, work, context):
            return [_own(name, entries)]
        wrapper = _wrapper(work if zipped else groups, name, zipped)
        if wrapper and not self._is_pupils(wrapper, context):
            self._ignored += [top for top in groups if top != wrapper]
            return self._sort(wrapper, _inside(groups[wrapper]))
        self._ignored += [top for top in groups if top not in work and top != _LISTING]
        if not self._one_puzzle and work and all(map(self._is_puzzles_folder, work.items())):
            classes = work
        students = self._from_students({t: group for t, group in work.items() if t not in classes})
        for each in students:
            each.context = context
        return self._from_classes(classes) + students

    def _is_pupils(self, name: str, context: frozenset[str]) -> bool:
        """Whether the roster has somebody who may be meant by this name."""
        return bool(self._finder and self._finder.search(name, context).members)

    def _is_work(self, top: str, group: list[Entry], context: frozenset[str]) -> bool:
        if not _is_file(group):
            return top not in _PUZZLE_FOLDERS or any(is_python(entry.name) for entry in group)
        if is_python(top) or is_zip(top) or read_label(top):
            return True
        return self._is_pupils(stem(top), context)

    def _is_class(self, top: str, group: list[Entry], context: frozenset[str]) -> bool:
        inside = _inside(group)
        if not inside or read_label(top):
            return False
        if top in versions.TEAMS_FOLDERS or versions.assignment_folders(inside):
            return True
        if _is_an_export(inside):
            return True
        inner = _by_top(inside)
        has_own_program = WORK_NOTE in inner or any(map(self._is_a_programs_name, inner))
        if _CLASS_FOLDER.fullmatch(top) and not has_own_program:
            return not (self._finder and self._finder.search(top, context).is_certain)
        if self._is_pupils(top, context):
            return False
        return self._pupils_in(top, inner, context) > has_own_program

    def _pupils_in(self, folder: str, groups: Groups, context: frozenset[str]) -> int:
        """How many names at any depth are surely on the roster, or a platform's."""
        if not self._finder:
            return 0
        context |= _shared_words(folder, groups)
        count = 0
        for top, group in groups.items():
            match = self._finder.search(stem(top) if _is_file(group) else top, context)
            if match.is_certain or read_label(top):
                count += 1
            elif not _is_file(group):
                count += self._pupils_in(top, _by_top(_inside(group)), context)
        return count

    def _is_a_programs_name(self, name: str) -> bool:
        return is_python(name) and (stem(name) in USUAL_NAMES or self._index.is_name(stem(name)))

    def _is_one_students(
        self, name: str, groups: Groups, work: Groups, context: frozenset[str]
    ) -> bool:
        if WORK_NOTE in groups:
            return True
        names = [stem(top) if _is_file(group) else top for top, group in work.items()]
        if not work or any(map(read_label, work)):
            return False
        if any(self._is_pupils(each, context) for each in names):
            return False
        if self._finder and self._finder.search(name, frozenset()).is_certain:
            return True
        loose = [group[0] for top, group in work.items() if _is_file(group) and is_python(top)]
        if not self._one_puzzle:
            homes = [self._index.within(each)[0] for each in names if self._index.is_name(each)]
            # A download may number a whole class's files: walk.py, walk(1).py and so on.
            if len(set(homes)) < len(homes):
                return False
            if len(homes) == len(work) and not any(map(self._is_puzzles_folder, work.items())):
                return True
            if len(loose) == len(work) and len(homes) * 2 >= len(work):
                # Unless they are starters, left among a class's answers to the same puzzles.
                others = [each for each in loose if not self._index.is_name(stem(each.name))]
                return Work(others, self._index).answers().keys().isdisjoint(homes)
        is_small = 1 < len(loose) == len(work) <= _MOST_MODULES
        return is_small and Work(loose, self._index).is_one_program()

    def _is_puzzles_folder(self, item: tuple[str, list[Entry]]) -> bool:
        """As in hw1/ada.py and hw2/ada.py. One student's would be hw1/code.py or hw1/hw1.py."""
        top, group = item
        inner = _by_top(_inside(group))
        is_named = bool(inner) and self._index.is_name(top)
        return is_named and not any(map(self._is_a_programs_name, inner))

    def _from_classes(self, classes: Groups) -> list[Submission]:
        """Several folders with a class in each: one for each puzzle, or for each section."""
        parts, namesakes = [], set[str]()
        for top, group in classes.items():
            found = self._sort(top, _inside(group))
            counts = Counter(each.person.name for each in found)
            namesakes.update(name for name, count in counts.items() if count > 1)
            for each in found:
                if self._index.within(top)[0] or each.person.platform:
                    each.move_into(top)
                    each.folder = ""
                else:
                    each.section = (top, *each.section)
            parts += found
        # Moodle numbers a student afresh in each assignment.
        renumbered = {each.person.name for each in parts if each.person.platform == MOODLE}
        are_puzzles = all(self._index.within(top)[0] for top in classes)
        return _merged(parts, renumbered - namesakes if are_puzzles else set())

    def _with_classes_opened(self, groups: Groups, context: frozenset[str]) -> Groups:
        """A platform's zip in the folder is a class, and not one student's work."""
        opened = {}
        for top, group in groups.items():
            name = stem(top)
            if _is_file(group) and is_zip(top) and not read_label(top) and name not in groups:
                warnings: list[Message] = []
                members = members_of(group[0], warnings.append)
                inside = sorted((m.moved(name, *m.parts) for m in members), key=lambda e: e.parts)
                if self._is_class(name, inside, context):
                    top, group = name, inside
                    self.warnings += warnings
            opened[top] = group
        return opened

    def _from_gradescope(self, groups: Groups) -> list[Submission]:
        submissions = []
        metadata = groups.pop(platforms.GRADESCOPE_METADATA)[0]
        for folder, people in platforms.gradescope_submitters(metadata).items():
            files = _files_inside(groups.pop(folder, []))
            team = ", ".join(each.name for each in people) if people[1:] else ""
            notes = (Message("intake.together", names=team),) if team else ()
            submissions += [Submission(p.name, p, files, notes=notes, team=team) for p in people]
        rest = {top: g for top, g in groups.items() if self._is_work(top, g, frozenset())}
        self._ignored += [top for top in groups if top not in rest]
        return submissions + self._from_students(rest)

    def _from_students(self, work: Groups) -> list[Submission]:
        labels, lookalikes = platforms.read_labels({top: group[0] for top, group in work.items()})
        if lookalikes:
            self.warnings.append(Message("intake.lookalikes", files=listed(lookalikes, 3)))
        uploads: dict[Person, list[tuple[Label, list[Entry]]]] = defaultdict(list)
        submissions: list[Submission] = []
        single_files: list[Submission] = []
        for top, group in work.items():
            if top in labels:
                uploads[labels[top].person].append((labels[top], group))
            elif not _is_file(group):
                submissions.append(_own(top, _inside(group), folder=top))
            elif self._one_puzzle or self._finder or not is_python(top):
                submissions.append(_own(stem(top), group))
            else:
                # ada_hw1.py and ada_hw2.py are both Ada's.
                name = _USUAL_PART.sub("", self._index.within(stem(top))[1]) or stem(top)
                single_files.append(Submission(name, Person(name), group))
        return [*submissions, *_merged(single_files, set()), *map(_from_uploads, uploads.values())]


def _shared_words(folder: str, groups: Groups) -> frozenset[str]:
    """The folder's, and those that nearly all the names in it have. They tell nobody apart."""
    counts = Counter(word for top in groups for word in set(words_of(top)))
    shared = (word for word, count in counts.items() if count >= max(2, 0.75 * len(groups)))
    return frozenset([*words_of(folder), *shared])


def _by_top(entries: Iterable[Entry]) -> Groups:
    groups: Groups = defaultdict(list)
    for entry in entries:
        groups[entry.parts[0]].append(entry)
    return dict(groups)


def _is_file(group: list[Entry]) -> bool:
    return len(group) == 1 and len(group[0].parts) == 1 and group[0].read is not None


def _inside(group: list[Entry]) -> list[Entry]:
    return [entry.moved(*entry.parts[1:]) for entry in group if entry.parts[1:]]


def _files_inside(group: list[Entry]) -> list[Entry]:
    return [entry for entry in _inside(group) if entry.read]


def _is_an_export(entries: list[Entry]) -> bool:
    """Whether these are what a platform gives for several students."""
    tops = {entry.parts[0]: entry for entry in entries}
    return len({label.person for label in platforms.read_labels(tops)[0].values()}) > 1


def _wrapper(groups: Groups, outer_name: str, zipped: bool) -> str | None:
    """The one folder that zipping or unzipping puts around a whole class."""
    if len(groups) != 1:
        return None
    [(top, group)] = groups.items()
    inside = {entry.parts[0] for entry in _inside(group)}
    if not inside or read_label(top):
        return None
    is_a_class = zipped and len(inside if top == outer_name else [*filter(is_python, inside)]) > 2
    if inside & {"code.py", "main.py"} and not is_a_class:
        return None
    is_an_export = platforms.GRADESCOPE_METADATA in inside or any(map(read_label, inside))
    return top if top == outer_name or is_an_export or (zipped and len(inside) > 1) else None


def _own(name: str, entries: list[Entry], folder: str = "") -> Submission:
    files, replacing = versions.latest([entry for entry in entries if entry.read])
    notes = tuple(Message("intake.resubmitted", file=each) for each in replacing)
    typed = platforms.typed_name(files)
    return Submission(name, Person(name), files, notes=notes, typed=typed, folder=folder)


def _from_uploads(uploads: list[tuple[Label, list[Entry]]]) -> Submission:
    """One student's uploads, in which a later file replaces an earlier one of the same name."""
    person = uploads[0][0].person
    files: dict[Parts, Entry] = {}
    attempts: dict[Parts, int] = {}
    notes, name, best = [], "", -1
    is_in_order = person.platform != BRIGHTSPACE or all(label.upload for label, _ in uploads)
    for label, group in sorted(uploads, key=lambda upload: upload[0].upload):
        top = group[0].parts[0]
        arrived = [group[0].moved(label.file or top)] if _is_file(group) else _files_inside(group)
        is_same_minute = any(attempts.get(file.parts) == label.upload > 0 for file in arrived)
        if (uploads[1:] and not is_in_order) or is_same_minute:
            arrived = [file.moved(top, *file.parts) for file in arrived]
        if any(file.parts in files for file in arrived):
            notes.append(Message("intake.resubmitted", file=top))
        files.update((file.parts, file) for file in arrived)
        # Canvas numbers each file, and not each attempt.
        if is_in_order and person.platform != CANVAS:
            attempts.update((file.parts, label.upload) for file in arrived)
        rank = max(map(_likeness_to_a_program, arrived), default=0)
        if rank >= best:
            name, best = stem(top) if _is_file(group) else top, rank
    late = any(label.late for label, _ in uploads)
    kept = list(files.values())
    return Submission(name, person, kept, late, (*notes,), attempts, platforms.typed_name(kept))


def _likeness_to_a_program(file: Entry) -> int:
    if is_python(file.name):
        return 3 if stem(file.name).partition("-")[0] in USUAL_NAMES else 2
    return int(is_zip(file.name))


def _merged(parts: list[Submission], by_name: set[str]) -> list[Submission]:
    """One submission for each person. For the names in `by_name`, the number does not count."""
    same: dict[tuple[Parts, str, str], list[Submission]] = defaultdict(list)
    for part in parts:
        who = part.person
        same[part.section, who.name.casefold(), "" if who.name in by_name else who.id].append(part)
    return list(map(combined, same.values()))
