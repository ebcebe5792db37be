import http.client
import json
import re
import subprocess
import sys
from urllib.parse import urlsplit

import pytest

from karel.loader import load_puzzle
from karel_sim.data import CHAPTERS
from karel_tools.editor.drafts import draft_of
from karel_tools.editor.saving import puzzle_of
from karel_tools.web import goal_json, world_json
from tests.making import program, puzzle, save, scene


@pytest.fixture
def edit(tmp_path):
    """Starts `karel edit p.json`, and gives the page's address."""
    running = []

    def start(*options):
        command = [sys.executable, "-u", "-m", "karel_tools", "edit", "p.json", "--no-browser"]
        running.append(
            subprocess.Popen([*command, *options], cwd=tmp_path, stdout=subprocess.PIPE, text=True)
        )
        return re.search(r"http\S+", running[-1].stdout.readline())[0]

    def stop():
        while running:
            with running.pop() as process:
                process.kill()

    start.stop = stop
    yield start
    stop()


def spot(page, part, x, y, side):
    """The middle of a corner of a square world, in the page's pixels."""
    box = page.locator(f"#{part} canvas").bounding_box()
    tile = (box["width"] - 28) / side
    return box["x"] + 24 + (x + 0.5) * tile, box["y"] + 4 + (side - y - 0.5) * tile


def saved(page, tmp_path):
    page.keyboard.press("Control+s")
    page.wait_for_selector("#save-state.good")
    return json.loads((tmp_path / "p.json").read_bytes())


def test_draw_a_puzzle_save_it_and_solve_it(edit, page, karel, tmp_path):
    page.goto(edit())
    for side in ("width", "height"):
        page.fill(f"#{side}", "4")
        page.press(f"#{side}", "Enter")
    page.mouse.click(*spot(page, "start", 1, 0, 4))
    page.check("[value=wall]")
    page.mouse.move(*spot(page, "start", 0, 2, 4))
    page.mouse.down()
    page.mouse.move(*spot(page, "start", 3, 2, 4), steps=2)
    page.mouse.up()
    page.click("#copy-start")
    page.wait_for_selector("#problems :text('already met')")
    page.check("[value=beeper]")
    page.mouse.click(*spot(page, "goal", 1, 0, 4), button="right")
    page.check("[value=karel]")
    page.mouse.click(*spot(page, "goal", 2, 0, 4))
    page.get_by_label("Title").fill("</script> Tidy up")
    page.wait_for_selector("#problems .good")
    page.wait_for_selector("#preview[src^='data:image/png']")
    data = saved(page, tmp_path)
    assert data["input"]["world"] == [[5] * 4, [6] * 4, [5] * 4, [5, 4, 5, 5]]
    assert data["title"] == "</script> Tidy up"
    assert "      [6, 6, 6, 6],\n" in (tmp_path / "p.json").read_text()
    save(tmp_path / "code.py", program("move(); pick_beeper(); move()", "p"))
    assert karel("run", "code.py").returncode == 0


def test_the_keyboard_draws_undoes_and_redoes(edit, page, tmp_path):
    save(tmp_path / "p.json", puzzle(">../..."))
    page.goto(edit())
    page.focus("#start canvas")
    for key in (
        "ArrowRight",
        "+",
        "+",
        "+",
        "d",
        "5",
        "Enter",
        "r",
        "Control+z",
        "Control+z",
        "Control+y",
    ):
        page.keyboard.press(key)
    assert saved(page, tmp_path)["input"] == scene(
        ">../.o.", beeper_counts={"1, 0": 3}, walls={"1, 0": ["east"]}, colors={"1, 0": "red"}
    )


def test_record_goal_in_a_further_world(edit, page, tmp_path):
    save(tmp_path / "p.json", puzzle(">."))
    save(tmp_path / "s.py", program("while front_is_clear(): move()\nput_beeper()"))
    page.goto(edit("--solution", "s.py"))
    page.click("#add-world")
    page.fill("#width", "3")
    page.press("#width", "Enter")
    page.click("#record")
    page.wait_for_selector("#notice .good")
    data = saved(page, tmp_path)
    assert "goal" not in data
    assert data["more_worlds"][0]["goal"] == {
        "karel": {"x": 2, "y": 0, "direction": "east"},
        "world": [[5, 5, 4]],
    }


def test_a_file_changed_on_disk_is_not_overwritten_and_closing_warns(edit, page, tmp_path):
    file = save(tmp_path / "p.json", puzzle(">."))
    page.goto(edit())
    page.click("#copy-start")
    theirs = save(file, puzzle(">..")).read_bytes()
    page.click("#save")
    page.wait_for_selector("#notice :text('was changed by something else')")
    assert file.read_bytes() == theirs
    with page.expect_event("dialog") as asked:
        page.evaluate("setTimeout(() => location.reload())")
    assert asked.value.type == "beforeunload"
    asked.value.dismiss()


def test_work_outlives_a_stopped_editor(edit, page, tmp_path):
    address = edit()
    page.goto(address)
    page.get_by_label("Title").fill("Mine")
    edit.stop()
    page.click("#save")
    page.wait_for_selector("#notice :text('--resume')")
    edit("--resume", address)
    assert saved(page, tmp_path)["title"] == "Mine"


def test_only_this_runs_page_is_served(edit, tmp_path):
    address = urlsplit(edit())
    assert address.hostname == "127.0.0.1"

    def status(method, path, query=address.query, body="{}", **headers):
        connection = http.client.HTTPConnection(address.hostname, address.port)
        connection.request(method, f"{path}?{query}", body if method == "POST" else None, headers)
        return connection.getresponse().status

    assert (status("GET", "/"), status("POST", "/open")) == (200, 200)
    for method, path in (("GET", "/"), ("POST", "/save")):
        assert status(method, path, "") == status(method, path, "token=guess") == 403
        assert status(method, path, Host="school.example") == 403
        assert status(method, path, Origin="http://school.example") == 403
    assert status("GET", "/p.json") == status("POST", "/do") == 404
    assert status("POST", "/save", body="[") == 400
    request = {"draft": draft_of(puzzle(">")), "version": None, "path": "other.json"}
    assert status("POST", "/save", body=json.dumps(request)) == 200
    assert [path.name for path in tmp_path.iterdir()] == ["p.json"]


def meaning(data):
    loaded = load_puzzle(data)
    goals = [goal and (goal_json(goal), {**vars(goal), "scene": 0}) for goal in loaded.goals]
    return [(world_json(start), start.bag_limit) for start in loaded.starts], goals


def rewritten(data):
    """Saved as if every world had been drawn afresh."""
    draft = json.loads(json.dumps(draft_of(data)))
    worlds = [world | {"origin": 0} for world in draft["worlds"]]
    return puzzle_of(draft | {"worlds": worlds, "original": json.dumps(puzzle(">"))})


def test_each_chapter_keeps_its_meaning():
    for path in CHAPTERS.glob("*.json"):
        data = json.loads(path.read_bytes())
        assert puzzle_of(draft_of(data)) == data
        assert meaning(rewritten(data)) == meaning(data), path.name


def test_adafruits_files_keep_their_meaning_and_their_format(samples):
    paths = list((samples / "adafruit").glob("*.json"))
    assert len(paths) == 13
    for path in paths:
        data = json.loads(path.read_bytes())
        assert puzzle_of(draft_of(data)) == data == rewritten(data)


def test_unknown_keys_survive_an_edit_at_every_level():
    data = puzzle(scene(">.", note=1), {"flag": False, "note": 2}, note=10**30, rules={"note": 4})
    data["input"]["karel"]["note"] = 5
    data["more_worlds"] = [puzzle(">", note=6)]
    draft = draft_of(data)
    draft["rules"]["trail"] = True
    for world in draft["worlds"]:
        world["start"]["direction"] = world["goal"]["direction"] = 1
    assert sorted(map(int, re.findall(r'"note": (\d+)', json.dumps(puzzle_of(draft))))) == [
        1,
        2,
        4,
        5,
        6,
        10**30,
    ]


@pytest.mark.parametrize(
    ("name", "content"), [("p.json", '{"input": 5}'), ("p.json", "{"), ("p.w", "")]
)
def test_a_file_that_the_editor_could_damage_is_refused(invoke, tmp_path, name, content):
    done = invoke("edit", save(tmp_path / name, content))
    assert (done.returncode, name in done.stderr) == (2, True)


def test_saving_gives_a_goal_the_starts_walls():
    assert puzzle_of(draft_of(puzzle(">.", "o#")))["goal"] == {"world": [[4, 5]]}
