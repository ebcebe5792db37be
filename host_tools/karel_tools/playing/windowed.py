"""A run in the window, again and again until it is closed."""

import sys
from collections.abc import Callable

from karel.engine.errors import InputError
from karel.messages import Message
from karel_sim.launch import Launch
from karel_sim.result import Result
from karel_sim.window.frame import Closed
from karel_sim.window.stage import StartOver, WindowStage
from karel_tools import console
from karel_tools.playing.telling import tell


def play_in_window(
    open_files: Callable[[], Launch], title: str, was_saved: Callable[[], bool] = lambda: False
) -> bool:
    """Whether the last run passed. `open_files` reads the program afresh for each run."""
    terminal = sys.stdout
    stage = WindowStage(
        open_files().board_id, title, lambda text: console.write(text, terminal), was_saved
    )
    console.echo(Message("window.keys"))
    result = None
    try:
        while True:
            try:
                stage.start_over()
                result = None
                result = _play(open_files, stage)
                stage.serve(result)
            except StartOver:
                console.echo()
    except Closed:
        if result is None:
            console.echo(Message("run.stopped"))
        return bool(result and result.passed)
    finally:
        stage.close()


def _play(open_files: Callable[[], Launch], stage: WindowStage) -> Result | None:
    try:
        result = open_files().run(stage)
    except InputError as error:  # A file was saved broken: the next save may mend it.
        console.warn(error.message)
        return None
    tell(result, with_output=False)
    return result
