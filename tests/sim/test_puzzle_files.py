"""A puzzle as people really save it loads. A broken one gets one message that helps."""

import json

import pytest

from tests.making import program, puzzle, save, scene

GOOD = puzzle(scene(">./..", beeper_counts={"1, 0": 2}), {"karel": {"x": 1}}, title="Niño")
TEXT = json.dumps(GOOD, indent=1, ensure_ascii=False)


def changed(part, **values):
    return GOOD | {part: GOOD[part] | values}


@pytest.fixture
def run(invoke, tmp_path):
    save(tmp_path / "code.py", program("move()"))

    def with_puzzle(content):
        save(tmp_path / "p.json", content)
        return invoke("run", "code.py", "--puzzle", "p.json", "--json")

    return with_puzzle


@pytest.mark.parametrize(
    "content",
    [
        TEXT.encode("utf-8-sig"),
        TEXT.replace("\n", "\r\n"),
        TEXT.encode("utf-16"),
        TEXT.encode("cp1252"),
        TEXT.replace("east", "East").replace("1, 0", "1,0"),
    ],
    ids=range(5),
)
def test_it_loads_as_a_clean_one_does(run, content):
    done = run(content)
    assert (done.returncode, done.stdout) == (0, run(TEXT).stdout)


@pytest.mark.parametrize(
    ("content", "words"),
    [
        ('{"input": {\n"world": [[5,]]}}', ["line 2, column 13", "trailing comma"]),
        ("{“input”: 1}", ["line 1, column 2", "curly quote"]),
        ('{"input": {', ["ends too soon"]),
        ("", ["empty"]),
        (changed("input", world=[[5, 5], [5], [5, 5]]), ["input.world[1]", "same length"]),
        (changed("input", world=[[5, 2], [5, 5]]), ["input.world[0][1]", "not a tile"]),
        (changed("input", world=[[6, 5], [5, 5]]), ["input.karel", "on a wall"]),
        (changed("input", karel={"x": 5, "y": 0, "direction": "east"}), ["outside"]),
        (changed("input", beeper_counts={"1, 0": -1}), ["beeper_counts", "whole number"]),
        (changed("goal", world=[[5]]), ["goal.world", "same size"]),
        (changed("input", world=[[5] * 257] * 2), ["256x256"]),
        (GOOD | {"format": 2}, ["newer Karel"]),
        ("[" * 100_000, ["nested"]),
        (" " * 4_300_000, ["4 MB"]),
    ],
    ids=range(14),
)
def test_a_broken_one_gets_the_file_the_place_and_the_fix(run, content, words):
    done = run(content)
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", 1)
    assert all(word in done.stderr for word in ["p.json", *words]), done.stderr


def test_a_missing_one_gets_the_nearest_name(run, invoke):
    done = invoke("run", "code.py", "--puzzle", "karel_ch06_hurdels")
    assert done.returncode == 2
    assert "karel_ch06_hurdles" in done.stderr


def test_an_unknown_key_is_a_warning_with_the_nearest_known_one(run):
    result = json.loads(run(GOOD | {"titel": "x", "solution": "x"}).stdout)
    assert result["status"] == "solved"
    far, near = sorted(result["warnings"])
    assert '"title"' in near and far.endswith("has no effect.")
