"""Stanford's worlds load, and its own engine agrees with ours."""

import random
import sys
from importlib import import_module
from importlib.machinery import PathFinder
from pathlib import Path
from types import ModuleType
from unittest import mock

import pytest

import karel
from karel import stanfordkarel as ours
from karel.engine.colors import PAINTS, color_code
from karel.engine.errors import InputError
from karel.engine.layout import DIRECTIONS
from karel.engine.vocabulary import COMMANDS, SENSORS
from karel_sim.formats import open_puzzle
from karel_tools.web import goal_json, world_json
from tests.making import save, start

PACKAGE = Path(PathFinder.find_spec("stanfordkarel").origin).parent
WORLDS = sorted((PACKAGE / "worlds").glob("*.w"))
CALLS = [*COMMANDS[:4], "move", "move", "turn_left"] * 3 + ["paint_corner", *SENSORS[:19]]
CLEAN = (
    "Dimension: (3, 2)\nKarel: (2, 1); north\nBeeper: (1, 2); 2\nWall: (1, 1); east\nBeeperBag: 5\n"
)


@pytest.fixture(scope="module")
def theirs():
    """Without the package's __init__, which needs tkinter."""
    package = ModuleType("stanfordkarel")
    package.__path__ = [str(PACKAGE)]
    with mock.patch.dict(sys.modules, stanfordkarel=package):
        return import_module("stanfordkarel.karel_program")


def meaning(path):
    loaded = open_puzzle(path).build()
    return world_json(loaded.starts[0]), goal_json(loaded.goals[0])


def test_all_thirty_six_load_and_convert_both_ways(invoke, tmp_path):
    assert len(WORLDS) == 36
    for path in WORLDS:
        assert invoke("convert", path, f"{path.stem}.json").returncode == 0
        assert invoke("convert", f"{path.stem}.json", f"{path.stem}_back.w").returncode == 0
        assert meaning(tmp_path / f"{path.stem}_back.w") == meaning(path), path.name


def answer(engine, name, arguments, failure):
    try:
        return getattr(engine, name)(*arguments)
    except failure:
        return "error"


@pytest.mark.parametrize(
    "path", [w for w in WORLDS if w.name != "color_karel.w"], ids=lambda w: w.stem
)
def test_random_programs_agree(theirs, path):
    data = open_puzzle(path).data
    dice = random.Random(path.name)
    for _ in range(60):
        world, oracle = start(data), theirs.KarelProgram(str(path))
        for name in dice.choices(CALLS, k=80):
            colors = [dice.choice(["Red", "Dark Gray", "Blue"])] * name.endswith(
                ("corner", "color_is")
            )
            wanted = answer(oracle, name, colors, theirs.KarelException)
            assert answer(ours, name, colors, karel.KarelError) == wanted, name
        width = world.layout.width
        assert world.layout.xy(world.at) == (oracle.avenue - 1, oracle.street - 1)
        assert (DIRECTIONS[world.direction], world.bag) == (
            oracle.direction.value,
            oracle.num_beepers,
        )
        for layer, known, read in (
            (world.beepers, oracle.world.beepers, int),
            (world.paint, oracle.world.corner_colors, color_code),
        ):
            wanted = {(y - 1) * width + x - 1: read(v) for (x, y), v in known.items() if v}
            assert {at: value for at, value in enumerate(layer) if value} == wanted


def test_the_old_colour_names(tmp_path):
    old = ("gray30", "gray55", "gray80", "magenta3", "snow")
    lines = "".join(f"Color: ({x}, 1); {name}\n" for x, name in enumerate(old, 1))
    paint = meaning(save(tmp_path / "a.w", "Dimension: (5, 1)\n" + lines))[0]["paint"]
    assert (
        " ".join(PAINTS[code] for code in paint.values())
        == "dark_gray gray light_gray magenta white"
    )


@pytest.mark.parametrize(
    "text",
    [
        "\ufeff" + CLEAN,
        CLEAN.replace("\n", ";\r\n"),
        CLEAN.replace(":", " :"),
        CLEAN.upper(),
        "# A note\n\n" + CLEAN,
        CLEAN.replace("(1, 1); east", "(2, 1); west") + "Beeper: (3, 1); 0\n",
    ],
    ids=range(6),
)
def test_how_a_world_was_saved_changes_nothing(tmp_path, text):
    assert meaning(save(tmp_path / "a.w", text)) == meaning(save(tmp_path / "b.w", CLEAN))


def test_a_corner_outside_the_world_gets_its_line(tmp_path):
    with pytest.raises(InputError, match="line 6"):
        open_puzzle(save(tmp_path / "a.w", CLEAN + "Beeper: (4, 1); 1\n"))


def test_a_missing_bag_is_a_strict_and_empty_one(tmp_path):
    world = open_puzzle(save(tmp_path / "a.w", "Dimension: (1, 1)\n")).build().starts[0]
    assert (world.bag, world.bag_limit) == (0, True)


@pytest.mark.parametrize("line", ["Bag: 5", "Beeper Count: (2,1); 3", "Walls - (1,1); east"])
def test_a_line_that_looks_like_data_is_never_skipped(tmp_path, line):
    with pytest.raises(InputError, match="line 2"):
        open_puzzle(save(tmp_path / "a.w", f"Dimension: (3, 1)\n{line}\n"))
