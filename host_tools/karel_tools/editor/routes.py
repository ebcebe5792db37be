"""What the page may ask for. Each route takes a JSON request and gives a JSON answer."""

import base64
import re
import threading
from pathlib import Path

from karel.engine.errors import InputError
from karel.engine.puzzle import THEMES
from karel.loader import inspect_puzzle, load_puzzle
from karel.messages import Message
from karel_sim.check import check_puzzle, sheet_problems
from karel_sim.formats import puzzle_text
from karel_tools.editor.drafts import NO_GOAL, Data, draft_of, goal_draft, puzzle_of
from karel_tools.editor.edited_file import ChangedOnDisk, EditedFile
from karel_tools.homework.goals import moved_by_hand, play_solution, recorded_goal
from karel_tools.web import in_all_languages, theme_json

NAMES = ("open", "save", "keep", "check", "preview", "record")

_PATH = re.compile(r"(?:more_worlds\[(\d+)\]\.)?(input|goal)\b")
_PARTS = {"input": "start", "goal": "goal"}
# These speak of the file, which the teacher does not see. Ours speak of the page.
_REWORDED = {
    "check.no_flag": "editor.no_flag",
    "check.too_few_actions": "editor.too_few_actions",
    "puzzle.karel_on_solid": "editor.karel_on_solid",
    "puzzle.outside": "editor.outside",
    "puzzle.key": "editor.unknown_key",
}
_MOST_NOTES = 30


class Routes:
    def __init__(self, file: EditedFile, solution: Path | None) -> None:
        self.file = file
        self.solution = solution
        self._source = str(file.path)
        # The simulator has one board and one session. Saving must not wait for a slow solution.
        self._simulator, self._disk = threading.Lock(), threading.Lock()

    def answer(self, name: str, request: Data) -> Data:
        try:
            if request.get("place", self.file.place) != self.file.place:
                meant, served = request["place"], self.file.place
                raise InputError(Message("editor.other_file", file=meant, other=served))
            with self._simulator if name in ("preview", "record") else self._disk:
                answer: Data = getattr(self, name)(request)
        except InputError as error:
            return {"refused": _texts(*error.problems[:5])}
        return answer

    def open(self, request: Data) -> Data:
        data, version = self.file.read()
        draft = draft_of(data, self._source)
        unsaved = self.file.unsaved()
        if unsaved and puzzle_of(unsaved["draft"]) == data:
            unsaved = None
        own = [each["theme"] for each in (draft, unsaved["draft"] if unsaved else draft)]
        themes = {name: theme_json(name, self._source) for name in (*THEMES, *own)}
        notices = [_for_the_page(each) for each in inspect_puzzle(data)[1]]
        return {"draft": draft, "version": version, "themes": themes, "unsaved": unsaved} | {
            "notices": _texts(*notices, *self._sheet_problems(data))
        }

    def save(self, request: Data) -> Data:
        data = puzzle_of(request["draft"])
        text = puzzle_text(data)
        try:
            version = self.file.write(text, request["version"])
        except InputError as error:
            is_changed = isinstance(error, ChangedOnDisk)
            return {"refused": _texts(error.message), "text": text, "changed": is_changed}
        self.file.keep_unsaved(None)
        code = "editor.saved_with_problems" if check_puzzle(data)[0] else "editor.saved_as"
        return {"version": version, "notices": _texts(Message(code, file=self.file.path.name))}

    def keep(self, request: Data) -> Data:
        """Unsaved work for the next run: a `draft`, the `version` it began from, and a `time`."""
        work = request["work"]
        if work:
            puzzle_of(work["draft"])  # What cannot be saved must not come back at every start.
        return {"kept": self.file.keep_unsaved(work)}

    def check(self, request: Data) -> Data:
        draft = request["draft"]
        data = puzzle_of(draft)
        problems, warnings = check_puzzle(data)
        notes = [_placed_note(each, "bad", draft) for each in problems]
        notes += [_placed_note(each, "warn", draft) for each in warnings]
        notes += [_note(each, "warn") for each in self._sheet_problems(data)]
        return {"notes": notes[:_MOST_NOTES] or [_note(Message("editor.no_problems"), "good")]}

    def preview(self, request: Data) -> Data:
        from karel_sim.pictures import png_bytes, start_picture

        puzzle, problems = inspect_puzzle(puzzle_of(request["draft"]), self._source)
        if problems:
            raise InputError(Message("editor.no_preview"))
        png = png_bytes(start_picture(puzzle, request["number"], request["board"]))
        return {"image": "data:image/png;base64," + base64.b64encode(png).decode()}

    def record(self, request: Data) -> Data:
        """`goal` is that of world `number`. With `all`, `goals` has every world's.

        What a goal leaves free stays free, unless `everything` is asked for. A world with no goal
        follows the one shown, or else the first that has one.
        """
        if self.solution is None:
            raise InputError(Message("editor.no_solution"))
        draft, shown, file = request["draft"], request["number"], self.solution.name
        numbers = range(len(draft["worlds"])) if request.get("all") else [shown]
        old = [world["goal"] for world in draft["worlds"]]
        model = next((each for each in (old[shown], *old) if _says_more_than_flag(each)), None)
        goals, left_free = {}, set()
        for number, whole in zip(numbers, self._end_states(draft, list(numbers)), strict=True):
            goals[number] = whole
            if not request.get("everything"):
                goals[number] = _as_free_as(whole, old[number], model)
                left_free |= _freed(whole, goals[number])
        notices = [Message("editor.recorded", file=file, count=len(goals))]
        free = [each for each in ("position", "direction", "beepers", "paint") if each in left_free]
        answer = {"goal": goals[shown], "goals": list(goals.values()), "free": free}
        return answer | {"notices": _texts(*notices)}

    def _end_states(self, draft: Data, numbers: list[int]) -> list[Data]:
        assert self.solution
        file = self.solution.name
        worlds = [draft["worlds"][number] for number in numbers]
        # The old goal's Karel may stand in a wall, and is about to be replaced.
        free = {"x": None, "y": None}
        bare = [it | {"goal": it["goal"] | free, "hidden": False} for it in worlds]
        data = puzzle_of(draft | {"worlds": bare})
        if inspect_puzzle(data)[1]:
            raise InputError(Message("editor.mend_first"))
        ends = play_solution(data, "", self.solution).worlds
        if any(map(moved_by_hand, ends)):
            raise InputError(Message("record.by_hand", file=file))
        for number, end in zip(numbers, ends, strict=False):
            if not end.passed:
                failed = Message("editor.not_recorded", file=file, number=number + 1)
                raise InputError(failed, *end.reasons(4))
        pairs = zip([data, *data.get("more_worlds", [])], ends, strict=True)
        recorded = (
            {"input": pair["input"], "goal": recorded_goal(end, pair.get("goal"))}
            for pair, end in pairs
        )
        return [goal_draft(load_puzzle(pair).goals[0]) for pair in recorded]

    def _sheet_problems(self, data: Data) -> list[Message]:
        return [
            Message("editor.bad_sheet", name=each.values["name"], why=each.values["why"])
            if "why" in each.values
            else Message("editor.no_sheet", name=each.values["name"])
            for each in sheet_problems(data.get("theme"), self._source)
        ]


def _says_more_than_flag(goal: Data) -> bool:
    return goal | {"flag": False} != NO_GOAL


def _as_free_as(whole: Data, own: Data, model: Data | None) -> Data:
    """The recorded goal, less what the world's own goal, or else the model, does not check."""
    pattern = own if _says_more_than_flag(own) else model or own
    if pattern == NO_GOAL:
        return whole
    parts = ("x", "y", "direction", "beepers", "paint")
    goal = whole | {key: None for key in parts if pattern[key] is None}
    if pattern["paint"] is not None:
        goal["paint"] = whole["paint"] or {}
    if pattern["beepers"] is None:
        goal["everyCorner"] = False
    elif own["beepers"] and not own["everyCorner"]:
        listed = {at: whole["beepers"].get(at, 0) for at in own["beepers"]}
        goal |= {"beepers": listed, "everyCorner": False}
    return goal


def _freed(whole: Data, goal: Data) -> set[str]:
    keys = (key for key in whole if whole[key] is not None and goal[key] is None)
    return {"position" if key in ("x", "y") else key for key in keys}


def _texts(*messages: Message) -> list[dict[str, str]]:
    return [in_all_languages(message) for message in messages]


def _for_the_page(problem: Message) -> Message:
    what = problem.values["what"]
    assert isinstance(what, Message)
    return Message(_REWORDED.get(what.code, what.code), **what.values)


def _note(message: Message, kind: str) -> Data:
    place = dict.fromkeys(("world", "part", "corner"))
    return {"text": in_all_languages(message), "kind": kind} | place


def _placed_note(problem: Message, kind: str, draft: Data) -> Data:
    """The page shows a button to the world, in place of a path in the file."""
    what, place = _for_the_page(problem), _PATH.match(str(problem.values["path"]))
    if not place or what.code == "check.too_large":
        return _note(what, kind)
    number = int(place[1]) + 1 if place[1] else 0
    world, x, y = draft["worlds"][number], what.values.get("x"), what.values.get("y")
    is_inside = isinstance(x, int) and isinstance(y, int) and x < world["width"]
    corner = y * world["width"] + x if is_inside else None
    return _note(what, kind) | {"world": number, "part": _PARTS[place[2]], "corner": corner}
