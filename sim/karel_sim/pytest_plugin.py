"""Adds the `run_karel` fixture to pytest, wherever the package is installed."""

import os
from collections.abc import Callable
from pathlib import Path
from typing import Any

import pytest

from karel.engine.errors import InputError
from karel_sim import run_program
from karel_sim.result import Result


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


def _near(name: Any, folders: tuple[Path, ...]) -> Any:
    if not isinstance(name, str | os.PathLike) or os.path.isfile(name):
        return name
    return next((folder / name for folder in folders if os.path.isfile(folder / name)), name)
