import shutil

import pytest

from karel_tools.deploy.virtual_drive import fill_drive
from tests.board.pupil import Pupil
from tests.making import save


@pytest.fixture(scope="session")
def fresh_drive(tmp_path_factory):
    fill_drive(drive := tmp_path_factory.mktemp("fresh"), "pyportal")
    return drive


@pytest.fixture
def switch_on(karel_board, fresh_drive, tmp_path):
    """Gives a pupil at a board with that code.py, or the menu, and these other files."""

    def on(program=None, board="pyportal", **files):
        drive = shutil.copytree(fresh_drive, tmp_path / board)
        for name, content in (files | ({"code_py": program} if program else {})).items():
            save(drive / ".".join(name.rsplit("_", 1)), content)
        return Pupil(karel_board(board=board, drive=drive, on_demand=True))

    return on
