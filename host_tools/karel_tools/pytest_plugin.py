"""Adds the `karel_board` fixture to pytest, wherever the package is installed."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING

import pytest

if TYPE_CHECKING:
    from karel_sim.live import LiveBoard


@pytest.fixture
def karel_board(
    request: pytest.FixtureRequest, tmp_path_factory: pytest.TempPathFactory
) -> Iterator[Callable[..., "LiveBoard"]]:
    """karel_board(program=None, board="pyportal") deploys to a virtual board, and gives it.

    With `drive`, it boots that folder as it is. A relative program is also sought beside the test.
    """
    # pytest loads this file for every project, and most never need Blinka.
    from karel_sim.live import LiveBoard
    from karel_tools.deploy.virtual_drive import fill_drive

    def switch_on(
        program: str | PathLike[str] | None = None,
        board: str = "pyportal",
        *,
        drive: str | PathLike[str] | None = None,
        language: str | None = None,
        on_demand: bool = False,
    ) -> LiveBoard:
        live = LiveBoard(Path(drive or tmp_path_factory.mktemp("drive")), board, on_demand)
        if not drive:
            file = Path(program) if program else None
            if file and not file.is_file():
                file = request.path.parent / file
            fill_drive(live.drive, board, file, language)
        return boards.enter_context(live)

    with ExitStack() as boards:
        yield switch_on
