"""Adds the `run_karel` and `grade_karel` fixtures to pytest, wherever the package is installed."""

import os
from collections.abc import Callable
from pathlib import Path
from typing import Any

import pytest

from karel.engine.errors import InputError
from karel_sim import run_program
from karel_sim.own_program import given_puzzle
from karel_sim.result import Result
from karel_sim.source import load_program


@pytest.fixture
def run_karel(request: pytest.FixtureRequest) -> Callable[..., Result]:
    """run_karel(program, puzzle=None, board="pyportal") runs a Karel program and gives its result.

    A relative path that is not in the working folder is looked for beside the test.
    """
    folders = (request.path.parent, request.config.rootpath)

    def run(program: Any, puzzle: Any = None, board: str = "pyportal", **limits: Any) -> Result:
        __tracebackhide__ = True
        try:
            return run_program(_near(program, folders), _near(puzzle, folders), board, **limits)
        except InputError as error:
            raise InputError(*error.problems) from None

    return run


@pytest.fixture
def grade_karel(request: pytest.FixtureRequest) -> Callable[..., Result]:
    """grade_karel(program, puzzle) is run_karel in the sandbox, for someone else's program.

    It gets the modules beside it that it imports, or with `whole_folder=True` all that is there.
    The puzzle is looked for beside the test, and never beside the program.
    """
    from karel_sim import sandbox  # Every pytest loads this plugin, and few need wasmtime.

    folders = (request.path.parent, request.config.rootpath)

    def grade(
        program: str | os.PathLike[str],
        puzzle: Any,
        board: str = "pyportal",
        *,
        whole_folder: bool = False,
        **limits: Any,
    ) -> Result:
        __tracebackhide__ = True
        try:
            script = load_program(Path(_near(program, folders)))
            file = given_puzzle(_near(puzzle, folders), request.path.parent)
            if whole_folder:
                files = sandbox.files_in(script.path.parent)
            else:
                files = sandbox.helper_modules(script)
            return sandbox.run_sealed(script, file, files, board, **limits)
        except InputError as error:
            raise InputError(*error.problems) from None

    return grade


def _near(name: Any, folders: tuple[Path, ...]) -> Any:
    if not isinstance(name, str | os.PathLike) or os.path.isfile(name):
        return name
    return next((folder / name for folder in folders if os.path.isfile(folder / name)), name)
