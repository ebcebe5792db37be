"""Importing is harmless, the firmware is in a board's language, and built files are current."""

import pkgutil
import subprocess
import sys
from pathlib import Path

import pytest

import karel_sim
from art import sheets
from karel_sim.check import program_files, syntax_findings
from karel_sim.source.program import load_program

ROOT = Path(__file__).parents[1]


def test_importing_karel_touches_no_hardware():
    hardware = {"board", "displayio", "karel.screen.view"}
    check = f"import sys, karel.maze; print({hardware} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-P", "-c", check]).strip() == b"set()"


@pytest.mark.parametrize(
    "room", [m.name for m in pkgutil.iter_modules(karel_sim.__path__) if m.ispkg]
)
def test_a_room_has_every_name_on_its_door(room):
    subprocess.run([sys.executable, "-P", "-c", f"from karel_sim.{room} import *"], check=True)


def test_the_firmware_has_no_syntax_that_a_board_refuses():
    for path in (ROOT / "firmware").rglob("*.py"):
        assert list(syntax_findings(program_files(load_program(path))[0])) == [], path.name


def test_the_sprite_sheets_are_what_their_source_draws():
    assert {
        path.name: path.read_bytes() for path in sheets.FOLDER.glob("*.bmp")
    } == sheets.build_all()
