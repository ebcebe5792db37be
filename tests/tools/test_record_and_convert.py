import json

from tests.making import program, puzzle, save, scene

LAMPS = program(
    "while front_is_clear():\n    put_beeper(); put_beeper(); move()\npaint_corner('red')"
)


def test_record_sets_every_goal_and_keeps_unknown_keys(invoke, tmp_path):
    file = save(tmp_path / "p.json", puzzle(">.F", more_worlds=[puzzle(">")], author="Year 5"))
    save(tmp_path / "solution.py", LAMPS)
    assert invoke("record", file, "--solution", "solution.py").returncode == 0
    data = json.loads(file.read_bytes())
    assert data["goal"] == {
        "karel": {"x": 2, "y": 0, "direction": "east"},
        "world": [[4, 4, 8]],
        "beeper_counts": {"0, 0": 2, "1, 0": 2},
        "colors": {"2, 0": "red"},
    }
    assert (data["author"], data["more_worlds"][0]["goal"]["colors"]) == ("Year 5", {"0, 0": "red"})
    assert invoke("run", "solution.py", "--puzzle", file).returncode == 0


def test_record_writes_nothing_if_any_world_fails(invoke, tmp_path):
    file = save(tmp_path / "p.json", puzzle(">.", more_worlds=[puzzle(">")]))
    before = file.read_bytes()
    done = invoke("record", file, "--solution", save(tmp_path / "s.py", program("move()")))
    assert (done.returncode, file.read_bytes()) == (1, before)


def test_record_keeps_a_copy_of_goals_that_it_replaces(invoke, tmp_path):
    file = save(tmp_path / "p.json", puzzle(">..", "."))
    before = file.read_bytes()
    assert invoke("record", file, "--solution", save(tmp_path / "s.py", LAMPS)).returncode == 0
    assert (tmp_path / "p.json.bak").read_bytes() == before


def test_record_gives_a_stanford_world_its_end_file(invoke, tmp_path):
    save(tmp_path / "a.w", "Dimension: (3, 1)\nKarel: (1, 1); east\nBeeperBag: INFINITY\n")
    assert invoke("record", "a.w", "--solution", save(tmp_path / "s.py", LAMPS)).returncode == 0
    assert (
        json.loads(invoke("run", "s.py", "--puzzle", "a.w", "--json").stdout)["status"] == "solved"
    )


def test_convert_says_what_it_loses(invoke, tmp_path):
    save(tmp_path / "p.json", puzzle(scene(">F", bag=1), title="T", more_worlds=[puzzle(">")]))
    said = invoke("convert", "p.json", "p.w").stdout
    assert all(word in said for word in ("title", "Flags", "more_worlds"))


def test_convert_keeps_a_file_that_was_in_the_way(invoke, tmp_path):
    save(tmp_path / "p.json", puzzle(scene(">.", bag=1)))
    for name in ("p.w", "p_end.w", "p.w.bak"):
        save(tmp_path / name, f"my {name}")
    assert invoke("convert", "p.json", "p.w").returncode == 0
    kept = {path.name: path.read_text() for path in tmp_path.glob("*.bak")}
    assert kept == {"p.w.2.bak": "my p.w", "p.w.bak": "my p.w.bak", "p_end.w.bak": "my p_end.w"}
    assert not (tmp_path / "p_end.w").exists()


def test_convert_refuses_an_unknown_format(invoke, tmp_path):
    mine = save(tmp_path / "code.py", "mine")
    assert (invoke("convert", "karel_ch01", "code.py").returncode, mine.read_text()) == (2, "mine")


def test_a_solution_that_misses_the_flag_records_nothing(invoke, tmp_path):
    file = save(tmp_path / "p.json", puzzle("..F/>..", {"flag": True}))
    done = invoke("record", file, "--solution", save(tmp_path / "s.py", LAMPS))
    assert (done.returncode, json.loads(file.read_bytes())["goal"]) == (1, {"flag": True})
    assert "is a program" in invoke("record", "s.py", "--solution", file).stderr
