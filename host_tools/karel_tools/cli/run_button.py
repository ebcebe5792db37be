"""Makes `python FILE` do what `karel run FILE` does. `karel.hook` calls this as it is imported."""

import os
import sys
from types import FrameType

from karel.play.session import session
from karel_tools.cli import karel
from karel_tools.playing.at_prompt import PromptHost
from karel_tools.playing.request import ButtonPress
from karel_tools.playing.started_script import rest_to_run


def take_over(script: FrameType | None) -> None:
    """Never returns if the file that Python is running is a Karel program."""
    session.reset(PromptHost())
    if not script:
        return
    program = rest_to_run(script)
    if not program:
        return
    press = ButtonPress(program, _is_being_debugged())
    # IDLE says that it is a terminal, and shows a terminal's colour codes as litter.
    color = False if "idlelib.run" in sys.modules else None
    try:
        karel(["run", "--", script.f_code.co_filename], "karel", obj=press, color=color)
    except SystemExit as ending:
        if ending.code and "debugpy.server.cli" in sys.modules:
            _exit_unseen(ending.code)
        if sys.flags.inspect:  # As under Mu: Python goes on to its prompt, by way of a traceback.
            _keep_quiet_once()
            # From 3.13 that prompt imports `code`, and would find the pupil's and run it again.
            __import__("code")
        raise


def _is_being_debugged() -> bool:
    monitoring = getattr(sys, "monitoring", None)
    is_monitored = monitoring and monitoring.get_tool(monitoring.DEBUGGER_ID)
    return bool(sys.gettrace() or is_monitored or "pydevd" in sys.modules)


def _exit_unseen(status: str | int) -> None:
    """VS Code's debugger would show a failing status as an exception in the pupil's import line."""
    sys.stdout.flush()
    sys.stderr.flush()
    os._exit(int(status))


def _keep_quiet_once() -> None:
    usual = sys.excepthook

    def say_nothing(*_: object) -> None:
        sys.excepthook = usual

    sys.excepthook = say_nothing
