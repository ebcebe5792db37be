"""Driving by hand, and the Python that it makes."""

import pytest

from karel.engine.errors import KarelError
from karel.loader import load_puzzle
from karel.play.driving import MOST_PRESSES, Driving
from karel_sim import run_program
from tests.making import puzzle, save, scene

FETCH = puzzle("../^o", scene("../.>", beeper_counts={}))
PAINT = puzzle(scene(">.", colors={"0, 0": "red"}), scene(".>", colors={"1, 0": "dark_blue"}))
TRAIL = puzzle("^.F", {"flag": True}, rules={"trail": True, "stop_on_flag": True})


def driven(data, *presses):
    driving = Driving(load_puzzle(data))
    for press in presses:
        driving.press(*press.split())
    return driving


@pytest.mark.parametrize(
    ("data", "presses"),
    [
        (FETCH, ["turn_right", "move", "pick_beeper"]),
        (PAINT, ["paint_corner", "move", "paint_corner dark_blue"]),
        (TRAIL, ["mark", "turn_right", "move", "mark", "move"]),
    ],
)
def test_the_python_solves_what_the_hand_solved(tmp_path, data, presses):
    assert not driven(data, *presses[:-1]).is_solved()
    driving = driven(data, *presses)
    assert driving.is_solved()
    assert {press.split()[0] for press in presses} <= set(driving.commands)
    save(tmp_path / "mine.json", data)
    result = run_program(save(tmp_path / "a.py", "\n".join(driving.program_lines("mine"))))
    assert result.status == "solved"


def test_a_right_turn_is_three_left_turns_and_one_undo():
    driving = driven(FETCH, "move")
    assert driving.press("turn_right") == ["turn_left()"] * 3
    assert (driving.undo(), list(driving.lines()), driving.world.actions) == (True, ["move()"], 1)
    assert (driving.undo(), driving.undo(), driving.world.at) == (True, False, 0)


def test_what_karel_cannot_do_makes_no_line():
    driving = driven(FETCH, "turn_left")
    for command in ("move", "pick_beeper"):
        with pytest.raises(KarelError):
            driving.press(command)
    assert (list(driving.lines()), driving.world.actions) == (["turn_left()"], 1)


def test_only_what_the_puzzle_needs_and_allows_is_offered():
    assert driven(puzzle(">.", ".>")).commands == ["move", "turn_left", "turn_right"]
    assert "put_beeper" not in driven(FETCH | {"rules": {"forbid": ["put_beeper"]}}).commands
    assert driven(PAINT).colors == ["", "dark_blue"]


@pytest.mark.parametrize(
    ("data", "presses"),
    [(TRAIL, ["turn_right", "move", "move"]), (FETCH, ["turn_left"] * MOST_PRESSES)],
    ids=["at the flag", "too long"],
)
def test_the_driving_ends_where_a_program_would(data, presses):
    with pytest.raises(KarelError, match="no further"):
        driven(data, *presses).press("turn_left")
