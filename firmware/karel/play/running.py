"""Runs a student's main() on each world of a puzzle."""

from karel.engine.ending import Ending
from karel.engine.errors import InputError, UsageError
from karel.messages import Message
from karel.play.host import Restarted, RunAgain, Stopped
from karel.play.session import session

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from karel.engine.puzzle import Puzzle
    from karel.play.host import PuzzleName

    Main = Callable[[], object]


def run(main: "Main | None", puzzle: "PuzzleName" = "") -> None:
    """Load the puzzle, run main on each of its worlds and show the verdict."""
    host = session.host
    if host.is_restarting:
        raise Restarted(main)
    if host.inside_run:
        raise UsageError(Message("error.run_inside_main"), Message("error.run_hint"))
    if session.has_run and not host.at_prompt():
        host.warn(Message("ending.second_run"))
        return
    session.has_run = True
    try:
        if not callable(main):
            code = "error.no_main" if main is _MISSING else "error.main_not_function"
            raise UsageError(Message(code), Message(code + "_hint"))
        loaded = host.load(_named(puzzle))
    except (InputError, UsageError) as error:
        host.report_failure(host.explain(error))
        return
    except MemoryError as error:
        host.report_no_memory(error)
        return
    host.inside_run = True
    try:
        is_fresh = True
        while True:
            try:
                _play(main, loaded, is_fresh)
                return
            except RunAgain:
                is_fresh = False
    except MemoryError as error:  # In Karel's own work. _play explains the program's.
        host.report_no_memory(error)
    finally:
        host.inside_run = False


def menu() -> None:
    """On a board: choose a chapter, read it, and drive Karel by hand."""
    session.has_run = True
    session.host.open_menu()


def open_puzzle(name: "PuzzleName") -> None:
    """At Python's prompt: show a puzzle, in which each command then moves Karel at once."""
    from karel.play.prompt import open_at_prompt

    open_at_prompt(name)


def _named(puzzle: "PuzzleName") -> "PuzzleName":
    if puzzle or puzzle == 0 or session.host.has_default_puzzle(False):
        return puzzle
    raise UsageError(Message("error.no_puzzle"), Message("error.run_hint"))


def _play(main: "Main", puzzle: "Puzzle", is_fresh: bool) -> None:
    host = session.host
    for number in host.worlds_to_play(puzzle):
        ending = None
        while not ending:
            session.start(puzzle, number)
            failure, is_rerun, is_fresh = None, not is_fresh, False
            try:
                try:
                    if is_rerun:
                        main = host.fresh_main(main)
                    main()
                except SystemExit:
                    pass
                except Stopped as stop:
                    failure = stop.args[0]
                except Exception as error:
                    if isinstance(error, MemoryError) and _picture_is_in_the_way():
                        raise
                    if is_rerun and type(error) is ValueError:  # Perhaps a pin that is in use.
                        host.restart_at(number)
                    failure = host.explain(error)
                ending = Ending(session.puzzle, session.number, session.world, failure)
            except MemoryError:  # The verdict comes before the picture, so try again without it.
                if not session.watcher:
                    raise
                session.drop_watcher()
                host.give_up_screen()
        session.finish(ending)
        # The screen has room for one world, and the one that failed is the one to look at.
        if not ending.passed:
            break
    if session.watcher:
        host.linger(session.watcher)


def _picture_is_in_the_way() -> bool:
    return bool(session.watcher) and not session.host.has_room_to_spare()


_MISSING = object()


def script_main() -> "Any":
    """Whatever the running script calls `main`, for `run` to check."""
    return getattr(__import__("__main__"), "main", _MISSING)
