"""Sees a script to its end, for the styles in which it calls main() itself.

Left alone, such a script ends with no verdict, or in a `while True: pass` that leaves the
buttons dead. CircuitPython's atexit cannot help: it hides whether the script crashed, and a
handler that served the buttons would stop the board from restarting when the file is saved. So
the style's import runs the rest of the script, and never returns to it.
"""

import sys

from karel.engine.errors import UsageError
from karel.messages import Message
from karel.play.host import Stopped
from karel.play.session import session

_STARTERS = ("run(", "menu(", "run_karel_program(", "execute_karel_task(")
_LOADERS = ("open_puzzle(", "load_state", "run_karel_program(")
_IDLING = ("pass", "sleep(", "time.sleep(")


def rest_of_script(file: str, style: str) -> str:
    """Empty if the import now under way may be that of one of the script's own modules."""
    for name in sys.modules:
        is_ours = name.split(".")[0] in ("karel", "stanfordkarel", "__main__")
        if not is_ours and "adafruit_" not in name and hasattr(sys.modules[name], "__file__"):
            return ""
    try:
        with open(file, "rb") as script:
            return rest_of_text(script.read().decode(), style)
    except (OSError, ValueError):
        return ""


def rest_of_text(text: str, style: str) -> str:
    """A script from its import of `style` on, with its line numbers and no closing idle loop.

    Empty if it starts Karel itself, or if that import is not a plain one at the top level.
    """
    lines = text.split("\n")
    code = [(line.split("#")[0].rstrip(), place) for place, line in enumerate(lines)]
    code = [pair for pair in code if pair[0]]
    word = style.split(".")[-1]
    imports = [pair for pair in code if word in pair[0] and "import" in pair[0]]
    if not imports or imports[0][0] != f"from {style} import *":
        return ""
    if any(_calls(line, starter) for line, _ in code for starter in _STARTERS):
        return ""
    start = imports[0][1]
    rest = "\n" * start + "\n".join(lines[start : _idle_loop(code) or len(lines)]) + "\n"
    mentions = [line for line, _ in code if _calls(line, "main(")]
    is_left_to_stanford = "stanford" in style and mentions == ["def main():"]
    return rest + "run_karel_program()\n" * is_left_to_stanford


def _calls(line: str, starter: str) -> bool:
    """Not counting a longer name that ends the same way."""
    for before in line.split(starter)[:-1]:
        if not (before[-1:].isalpha() or before[-1:].isdigit() or before[-1:] == "_"):
            return True
    return False


def _idle_loop(code: "list[tuple[str, int]]") -> int:
    """The line of a closing `while True:` that only waits, or 0."""
    for count in (1, 2):
        words = "".join(line for line, _ in code[-count:]).split(":", 1)
        if words[0] == "while True" and len(words) == 2 and ";" not in words[1]:
            body = words[1].strip()
            if body in _IDLING or body[: body.find("(") + 1] in _IDLING:
                return code[-count][1]
    return 0


def begin(style: str, script: str) -> None:
    """Show a Stanford program's default world now, while the stack has room to build the screen."""
    if "stanford" in style and not any(word in script for word in _LOADERS):
        session.use("")


def conclude(error: "Exception | Stopped | None") -> None:
    """Tell how the script ended, and serve the controls."""
    host = session.host
    if not (error or session.started or session.has_run):
        error = UsageError(Message("error.never_run"), Message("error.run_hint"))
    failure = None
    if error:
        failure = error.args[0] if isinstance(error, Stopped) else host.explain(error)
    if session.started and not session.has_run:
        session.conclude(failure)
    elif failure:
        host.report_failure(failure)
