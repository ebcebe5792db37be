"""Checks parsed JSON and builds a Puzzle from it. This is the one definition of the format."""

from karel.engine.errors import PuzzleError
from karel.engine.puzzle import THEMES, Puzzle
from karel.loader.checker import Checker
from karel.loader.worlds import read_goal, read_start

TYPE_CHECKING = False
if TYPE_CHECKING:
    from karel.engine.puzzle import Data, Rules, Text
    from karel.messages import Message

FORMAT = 1
KEYS = ("input", "goal", "more_worlds", "rules", "title", "task", "hints", "theme", "format")
RULE_KEYS = ("max_actions", "forbid", "avoid_sharks", "trail")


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
        for index, pair in enumerate(check.sequence(data.get("more_worlds"), "more_worlds")):
            path = f"more_worlds[{index}]"
            if check.required(pair, path) and check.is_mapping(pair, path):
                _read_world(check, puzzle, check.mapping(pair, path, KEYS[:2]), path + ".")
        _read_rules(check, puzzle.rules, check.mapping(data.get("rules"), "rules", RULE_KEYS))
        _read_wording(check, puzzle, data)
    return puzzle, check.problems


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


def _read_rules(check: Checker, rules: "Rules", data: "Data") -> None:
    rules.max_actions = check.number(data.get("max_actions"), "rules.max_actions")
    rules.avoid_sharks = check.switch(data.get("avoid_sharks"), "rules.avoid_sharks")
    rules.trail = check.switch(data.get("trail"), "rules.trail")
    for index, value in enumerate(check.sequence(data.get("forbid"), "rules.forbid")):
        from karel.engine.vocabulary import COMMANDS, SENSORS

        if value in COMMANDS + SENSORS:
            rules.forbid.append(value)
        else:
            check.unknown(f"rules.forbid[{index}]", "command", value, COMMANDS + SENSORS)


def _read_wording(check: Checker, puzzle: Puzzle, data: "Data") -> None:
    puzzle.title = _text(check, data.get("title"), "title")
    puzzle.task = _text(check, data.get("task"), "task")
    hints = check.sequence(data.get("hints"), "hints")
    puzzle.hints = [_text(check, hint, f"hints[{index}]") for index, hint in enumerate(hints)]
    theme = data.get("theme")
    if isinstance(theme, str) and theme.lower() in THEMES:
        puzzle.theme = theme.lower()
    elif isinstance(theme, str) and "." in theme:
        puzzle.theme = theme
    elif theme is not None:
        check.unknown("theme", "theme", theme, THEMES)


def _text(check: Checker, value: object, path: str) -> "Text":
    if isinstance(value, str):
        return value
    if isinstance(value, dict) and all(isinstance(text, str) for text in value.values()):
        return value
    if value is not None:
        check.wrong(path, "text", value)
    return ""
