"""Checks parsed JSON and builds a Puzzle from it. This is the one definition of the format."""

from karel.engine.errors import PuzzleError
from karel.engine.puzzle import THEMES, Puzzle
from karel.loader.checker import Checker
from karel.loader.worlds import read_goal, read_start

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from karel.engine.puzzle import Data, Rules
    from karel.messages import Message

FORMAT = 1
WORLD_KEYS = ("input", "goal", "hidden")
TEACHING_KEYS = ("lesson", "starter", "challenge", "points", "coach", "worlds_withheld")
WORDING_KEYS = ("title", "task", "hints", "theme", "labels")
KEYS = ("format", "input", "goal", "more_worlds", "rules") + WORDING_KEYS + TEACHING_KEYS
RULE_KEYS = ("max_actions", "forbid", "avoid_sharks", "trail", "stop_on_flag")
LETTERS = "letters"


def load_puzzle(data: object, source: str = "") -> Puzzle:
    """Raises PuzzleError, which holds every problem."""
    puzzle, problems = inspect_puzzle(data, source)
    if problems:
        raise PuzzleError(*problems)
    return puzzle


def inspect_puzzle(data: object, source: str = "") -> "tuple[Puzzle, list[Message]]":
    """As much of the puzzle as could be built, with its warnings, and every problem.

    Each problem and warning has the values `file`, `path` and `what`.
    """
    puzzle = Puzzle(source)
    check = Checker(source, puzzle.warnings)
    if not isinstance(data, dict):
        check.problem("input", "not_a_puzzle")
    elif _format_is_known(check, data.get("format")):
        check.mapping(data, "", KEYS + ("$schema",))
        _read_world(check, puzzle, data, "")
        check.sequence(data.get("more_worlds"), "more_worlds")
        for prefix, pair in numbered_worlds(data)[1:]:
            path = prefix[:-1]
            if check.required(pair, path) and check.is_mapping(pair, path):
                _read_world(check, puzzle, check.mapping(pair, path, WORLD_KEYS), prefix)
        _read_rules(check, puzzle.rules, check.mapping(data.get("rules"), "rules", RULE_KEYS))
        _read_wording(check, puzzle, data)
        # Deploy leaves these keys off a board, which then need not load their reader.
        if any(key in data for key in TEACHING_KEYS):
            from karel.loader.teaching import read_teaching

            read_teaching(check, puzzle, data)
    return puzzle, check.problems


def numbered_worlds(data: "Data") -> "list[tuple[str, Any]]":
    """How each world's paths begin, and its part of the data, in the order of their numbers.

    Hidden worlds come last, so that a world has the same number for pupils as for their teacher.
    """
    more = data.get("more_worlds")
    shown: list[tuple[str, Any]] = [("", data)]
    hidden: list[tuple[str, Any]] = []
    for index, pair in enumerate(more if isinstance(more, list) else ()):
        is_hidden = isinstance(pair, dict) and pair.get("hidden")
        (hidden if is_hidden else shown).append((f"more_worlds[{index}].", pair))
    return shown + hidden


def _format_is_known(check: Checker, value: object) -> bool:
    version = check.number(value, "format", 1) or FORMAT
    if version > FORMAT:
        check.problem("format", "newer_format", found=version, known=FORMAT)
    return version <= FORMAT


def _read_world(check: Checker, puzzle: Puzzle, pair: "Data", prefix: str) -> None:
    start = read_start(check, pair.get("input"), prefix + "input")
    if start:
        puzzle.starts.append(start)
        puzzle.goals.append(read_goal(check, pair.get("goal"), prefix + "goal", start))
        puzzle.hidden.append(bool(prefix) and check.switch(pair.get("hidden"), prefix + "hidden"))


def _read_rules(check: Checker, rules: "Rules", data: "Data") -> None:
    rules.max_actions = check.number(data.get("max_actions"), "rules.max_actions")
    rules.avoid_sharks = check.switch(data.get("avoid_sharks"), "rules.avoid_sharks")
    rules.trail = check.switch(data.get("trail"), "rules.trail")
    rules.stop_on_flag = check.switch(data.get("stop_on_flag"), "rules.stop_on_flag")
    for index, value in enumerate(check.sequence(data.get("forbid"), "rules.forbid")):
        from karel.engine.vocabulary import COMMANDS, SENSORS

        if value in COMMANDS + SENSORS:
            rules.forbid.append(value)
        else:
            check.unknown(f"rules.forbid[{index}]", "command", value, COMMANDS + SENSORS)


def _read_wording(check: Checker, puzzle: Puzzle, data: "Data") -> None:
    puzzle.title = check.text(data.get("title"), "title")
    puzzle.task = check.text(data.get("task"), "task")
    hints = check.sequence(data.get("hints"), "hints")
    puzzle.hints = [check.text(hint, f"hints[{index}]") for index, hint in enumerate(hints)]
    labels = data.get("labels")
    if isinstance(labels, str) and labels.lower() == LETTERS:
        for start in puzzle.starts:
            start.layout.lettered = True
    elif labels is not None:
        check.wrong("labels", "labels", labels)
    theme = data.get("theme")
    if isinstance(theme, str) and theme.lower() in THEMES:
        puzzle.theme = theme.lower()
    elif isinstance(theme, str) and "." in theme:
        puzzle.theme = theme
    elif theme is not None:
        check.unknown("theme", "theme", theme, THEMES)
