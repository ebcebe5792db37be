"""A name finds its puzzle on a laptop as it does on a board."""

from pathlib import Path

import pytest

from karel.device.drive import read_puzzle
from karel.engine.errors import InputError
from karel_sim.formats import (
    default_world,
    find_puzzle,
    load_named,
    lookup,
    world_advice,
)
from karel_sim.source import Program
from tests.making import puzzle, save

ROW = "Dimension: (4, 1)\nBeeperBag: 2\n"


@pytest.fixture(autouse=True)
def _elsewhere(tmp_path_factory, monkeypatch):
    monkeypatch.chdir(tmp_path_factory.mktemp("elsewhere"))


@pytest.mark.parametrize(
    "name",
    [
        *("quiz", "quiz.json", "quiz.w", "week1/quiz", "week1\\quiz.json", "/chapters/quiz.json"),
        *("C:\\Users\\Ana\\worlds\\quiz.w", "worlds/hall.txt", "7", "07", "7B", "4x2", "4X2.w"),
    ],
)
def test_the_board_and_the_laptop_agree(tmp_path, monkeypatch, name):
    files = ("chapters/quiz", "worlds/hall", "chapters/karel_ch07_own", "chapters/karel_ch07b")
    for file in files:
        save(tmp_path / f"{file}.json", puzzle(">.", title=file))
    on_the_laptop = load_named(name, tmp_path).data
    monkeypatch.chdir(tmp_path)
    assert on_the_laptop == read_puzzle(name)[0]


@pytest.mark.parametrize("name", ["PATÍO.W", "patío", "WORLDS\\Patío.w", "Pati\u0301o"])
def test_letter_case_does_not_matter(tmp_path, name):
    save(tmp_path / "Worlds" / "Patío.w", ROW)
    save(tmp_path / "Worlds" / "PATÍO_END.W", "Dimension: (4, 1)\nKarel: (4, 1); east\n")
    assert load_named(name, tmp_path).build().goals[0].x == 3


def test_a_tool_given_a_wrong_path_takes_no_other_file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    save(tmp_path / "quiz.json", puzzle(">."))
    for name in ("week1/quiz.json", "quiz.w", "week1/2"):
        with pytest.raises(InputError):
            find_puzzle(name)


def test_a_chapter_by_its_number():
    assert load_named(2).source.endswith("karel_ch02_delivery.json")
    assert load_named("5A").source.endswith("karel_ch05a.json")
    with pytest.raises(InputError, match="no chapter 99"):
        load_named(99)


def test_a_size_needs_no_file():
    start = load_named("11x4").build().starts[0]
    assert (start.layout.width, start.layout.height, start.at) == (11, 4, 0)
    for name in ("0x4", "257x1"):
        with pytest.raises(InputError, match="from 1 to 256"):
            load_named(name)


def test_a_missing_world_gets_no_far_fetched_guess(tmp_path, monkeypatch):
    def said(name):
        with pytest.raises(InputError) as caught:
            load_named(name, tmp_path)
        return str(caught.value)

    assert "karel_ch" not in said("Orchard.w")
    save(tmp_path / "worlds" / "Street.w", ROW)
    assert "at hand: Street.w" in said("Orchard.w")
    assert 'nearest name is "Street"' in said("Stret")
    monkeypatch.setattr(lookup, "_stanford_folders", list)
    assert "pip install stanfordkarel" in said("stone_mason_karel")


def world_of(script, module="karel.stanfordkarel"):
    world, note = default_world(Program(script, f"from {module} import *"))
    return world and Path(world.source).name.lower(), str(note or "")


def test_a_program_that_names_no_world_gets_its_own_or_the_only_one(tmp_path):
    script = tmp_path / "tidy.py"
    save(tmp_path / "package.json", {"name": "no world"})
    assert world_of(script)[0] is None and "as tidy.w, or" in world_of(script)[1]
    for name in ("attic.w", "attic_end.w", "notes.txt"):
        save(tmp_path / name, ROW)
    assert world_of(script)[0] == "attic.w" and "attic.w, the only one" in world_of(script)[1]
    save(tmp_path / "worlds" / "tidy 1.w", ROW)
    world, said = world_of(script)
    assert world is None and "program: tidy 1.w, attic.w. " in said
    assert said.endswith('karel run tidy.py --puzzle "tidy 1.w"')
    save(tmp_path / "worlds" / "Tidy.kwld", "1-1-east-0\nstreets 2\n")
    assert world_of(script) == ("tidy.kwld", "")


def test_another_packages_world_is_not_borrowed_by_a_files_name(tmp_path, monkeypatch):
    package = save(tmp_path / "package" / "mason.w", ROW).parent
    monkeypatch.setattr(lookup, "_stanford_folders", lambda: [package])
    assert world_of(tmp_path / "mason.py")[0] is None
    assert world_of(tmp_path / "mason.py", "stanfordkarel") == ("mason.w", "")


def test_advice_about_the_world(tmp_path):
    bagless = load_named(save(tmp_path / "a.w", "Dimension: (2, 2)\n"))
    assert "a.w has no BeeperBag line" in str(world_advice(bagless, "NoBeepersInBag"))
    assert world_advice(bagless, "FrontIsBlocked") is None
    assert world_advice(load_named(save(tmp_path / "b.w", ROW)), "NoBeepersInBag") is None
