import contextlib
import http.client
import json
import re
import subprocess
import sys
import threading
from urllib.parse import urlsplit

import pytest

from karel_tools.editor.drafts import draft_of
from karel_tools.editor.edited_file import EditedFile
from karel_tools.editor.local_jobs import LocalJobs
from karel_tools.editor.local_server import EditorServer
from tests.accessibility import assert_accessible
from tests.making import program, puzzle, save, scene
from tests.waiting import PATIENCE_SECONDS


@pytest.fixture
def edit(tmp_path, tmp_path_factory, monkeypatch):
    """Starts `karel edit p.json`, and gives the page's address."""
    running = []
    monkeypatch.setenv("KAREL_CACHE", str(tmp_path_factory.mktemp("cache")))

    def start(*options, file="p.json"):
        command = [sys.executable, "-u", "-m", "karel_tools", "edit", file, "--no-browser"]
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


@pytest.fixture
def show(page, tmp_path, tmp_path_factory, monkeypatch):
    """Opens a puzzle in an editor that runs in this process, which is quicker."""
    monkeypatch.setenv("KAREL_CACHE", str(tmp_path_factory.mktemp("cache")))
    with contextlib.ExitStack() as stack:

        def start(data, solution=None):
            solution = solution and save(tmp_path / "s.py", solution)
            jobs = LocalJobs(EditedFile(save(tmp_path / "p.json", data), solution))
            server = stack.enter_context(EditorServer(jobs, "pyportal"))
            threading.Thread(target=server.serve_forever, args=(0.02,)).start()
            stack.callback(server.shutdown)
            page.goto(server.address)
            page.wait_for_selector("main")

        # The board's picture is slow, and has its own test.
        monkeypatch.setattr(LocalJobs, "board_screen", lambda self, **request: {})
        yield start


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


def test_record_sets_the_goal_of_every_world(edit, page, tmp_path):
    save(tmp_path / "p.json", puzzle(">."))
    save(tmp_path / "s.py", program("while front_is_clear(): move()\nput_beeper()"))
    page.goto(edit("--solution", "s.py"))
    page.click("#add-world")
    page.fill("#width", "3")
    page.press("#width", "Enter")
    page.click("#record")
    page.wait_for_selector("#notice .good")
    data = saved(page, tmp_path)
    assert data["goal"]["world"] == [[5, 4]]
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


def test_an_open_page_carries_on_when_the_editor_starts_again(edit, page, tmp_path):
    file = save(tmp_path / "week 3" / "p.json", puzzle(">."))
    first = edit(file="week 3/p.json")
    page.goto(first)
    page.wait_for_selector("#problems li")
    edit.stop()
    page.get_by_label("Title").fill("Mine")
    page.wait_for_selector("#stopped")
    assert_accessible(page)
    second = edit(file=str(file))
    page.wait_for_selector("#stopped", state="hidden")
    page.wait_for_selector("#problems :text('no goal')")
    assert page.url == second != first
    assert saved(page, file.parent)["title"] == "Mine"
    assert page.request.get(first).status == 403


def type_and_wait_until_kept(page, title):
    with page.expect_response(lambda it: "/keep" in it.url and title in it.request.post_data):
        page.get_by_label("Title").fill(title)


def test_unsaved_work_is_back_in_a_new_browser_and_can_be_dropped(edit, page, browser, tmp_path):
    save(tmp_path / "p.json", puzzle(">.", title="Old"))
    page.goto(edit())
    type_and_wait_until_kept(page, "Mine")
    page.close()
    edit.stop()
    with browser.new_page() as other:
        other.set_default_timeout(1000 * PATIENCE_SECONDS)
        other.goto(edit())
        other.wait_for_selector("#notice :text('unsaved work')")
        assert other.get_by_label("Title").input_value() == "Mine"
        with other.expect_response(
            lambda it: "/keep" in it.url and '"work":null' in it.request.post_data
        ):
            other.click("#notice :text('saved file')")
        other.reload()
        assert other.get_by_label("Title").input_value() == "Old"


def test_work_done_after_a_stop_is_back_and_does_not_overwrite_a_newer_file(edit, page, tmp_path):
    file = save(tmp_path / "p.json", puzzle(">."))
    page.goto(edit())
    page.wait_for_selector("main")
    edit.stop()
    page.get_by_label("Title").fill("Mine")
    page.wait_for_function("() => localStorage.length")
    page.close()
    theirs = save(file, puzzle(">..")).read_bytes()
    other = page.context.new_page()
    other.goto(edit())
    other.wait_for_selector("#notice :text('has changed since')")
    assert other.get_by_label("Title").input_value() == "Mine"
    other.click("#save")
    other.wait_for_selector("#notice :text('was changed by something else')")
    assert file.read_bytes() == theirs


def test_shrinking_names_what_it_takes_and_undo_gives_it_back(show, page, tmp_path):
    start = scene("..#/..F/>.o", colors={"2, 0": "red"}, walls={"2, 0": ["north"]})
    data = puzzle(start, scene("..#/o.o/..>"))
    show(data)
    page.fill("#width", "2")
    assert page.inner_text("#notice .warn > div").split("\n")[0] == (
        "That also took away 1 pile of the start, the paint on 1 corner of the start, "
        "1 pile of the goal, 1 thin wall, 1 flag, and 1 wall."
    )
    assert "The goal's Karel had to move" in page.inner_text("#notice")
    page.click("#notice :text('Undo')")
    assert (page.inner_text("#notice"), saved(page, tmp_path)) == ("", data)


def test_a_size_is_typed_without_loss_and_the_next_click_counts(show, page, tmp_path):
    show(puzzle("..o/.../>.."))
    for side in ("#width", "#height"):
        page.locator(side).select_text()
        page.keyboard.type("12")
    page.mouse.click(*spot(page, "start", 11, 11, 12))
    page.fill("#width", "30")
    page.click("#add-hint")
    assert page.locator(".hint").count() == 1
    rows = saved(page, tmp_path)["input"]["world"]
    assert (rows[9][2], rows[0][11], len(rows[0])) == (4, 4, 30)


def test_drawing_names_only_what_was_not_asked_for(show, page, tmp_path):
    show(puzzle(".#./.#o/>oo", ".#./.#./>oo"))
    page.check("[value=eraser]")
    page.mouse.click(*spot(page, "goal", 1, 2, 3))
    page.mouse.click(*spot(page, "start", 2, 1, 3))
    assert page.inner_text("#notice") == ""
    for tool, corner, lost in (
        ("wall", (2, 0), "1 pile of the goal"),
        ("beeper", (1, 1), "1 wall"),
    ):
        page.check(f"[value={tool}]")
        page.mouse.click(*spot(page, "start", *corner, 3))
        assert lost in page.inner_text("#notice")
    assert_accessible(page)
    page.get_by_label("Title").fill("T")
    assert page.inner_text("#notice") == ""
    assert saved(page, tmp_path)["input"] == scene(".#./.o./>o#")


def test_delete_draws_an_undrawn_goal_and_copying_keeps_the_flag(show, page, tmp_path):
    show(puzzle(">oo", more_worlds=[puzzle(">oF", {"flag": True})]))
    page.focus("#goal canvas")
    page.keyboard.press("ArrowRight")
    page.keyboard.press("Delete")
    page.get_by_label("World 2").click()
    page.click("#copy-start")
    data = saved(page, tmp_path)
    assert data["goal"] == scene(">.o")
    assert data["more_worlds"][0]["goal"] == {"flag": True, "world": [[5, 4, 8]]}


def test_record_leaves_free_what_was_free(show, page, tmp_path):
    goal = {"karel": {"x": 0, "y": 0}, "world": [[5, 5]]}
    walk = program("while front_is_clear(): move()\nput_beeper()")
    show(puzzle(">.", goal, more_worlds=[puzzle(">..")]), walk)
    page.click("#record")
    page.wait_for_selector("#notice :text('left free: Karel\\'s direction')")
    data = saved(page, tmp_path)
    assert data["goal"] == {"karel": {"x": 1, "y": 0}, "world": [[5, 4]]}
    assert data["more_worlds"][0]["goal"] == {"karel": {"x": 2, "y": 0}, "world": [[5, 5, 4]]}
    page.click("#record")
    page.click("#notice :text('Record that too')")
    page.wait_for_selector("#save-state.warn")
    assert saved(page, tmp_path)["goal"]["karel"]["direction"] == "east"


def test_record_offers_to_free_karel_where_the_task_is_about_beepers(show, page, tmp_path):
    show(puzzle(">.", more_worlds=[puzzle(">..")]), program("put_beeper(); move()"))
    page.click("#record")
    page.click("#notice :text('Let Karel end anywhere')")
    data = saved(page, tmp_path)
    assert [data["goal"], data["more_worlds"][0]["goal"]] == [
        {"world": [[4, 5]]},
        {"world": [[4, 5, 5]]},
    ]


def test_removing_world_1_leaves_the_puzzles_own_keys(show, page, tmp_path):
    second = puzzle(">..", title="Second", points=3, note="kept", hidden=True)
    show(puzzle(">", title="Mine", more_worlds=[second]))
    page.click("#remove-world")
    assert all(it in page.inner_text("#notice") for it in ("was hidden", "title, points", "Undo"))
    assert saved(page, tmp_path) == puzzle(">..", title="Mine", note="kept")


def test_a_title_is_filed_under_the_language_that_the_teacher_names(show, page, tmp_path):
    show(puzzle(">", title="Fence"))
    page.select_option("#language", "ja")
    page.check("#translate")
    assert_accessible(page)
    page.click("#languages :text('English')")
    page.fill("#wording input[lang=ja]", "さく")
    assert saved(page, tmp_path)["title"] == {"en": "Fence", "ja": "さく"}


def test_a_large_world_opens_with_karel_in_view(show, page):
    karel = {"x": 200, "y": 3, "direction": "east"}
    show({"input": {"karel": karel, "world": [[5] * 256] * 256}})
    x, y = spot(page, "start", 200, 3, 256)
    box = page.locator("#start .scroller").bounding_box()
    assert 0 < x - box["x"] < box["width"] and 0 < y - box["y"] < box["height"]


def test_every_new_key_can_be_set_and_cleared(show, page, tmp_path):
    show(puzzle(">.F"))
    page.click("#add-world")
    for box in ("hidden", "labels", "stop-on-flag"):
        page.check(f"#{box}")
    typed = {"#lesson textarea": "## Loops", "#starter": "a = 1\nb\n", "#points": "2.5"}
    typed |= {"#max-lines": "9", "#challenge-points": "1"}
    for field, text in typed.items():
        page.fill(field, text)
    for skill, choice in (("while", "use"), ("for", "use"), ("for", "avoid")):
        page.select_option(f"#skill-{skill}", choice)
    page.select_option("#goal-x", label="C")
    assert saved(page, tmp_path) == puzzle(
        ">.F",
        more_worlds=[puzzle(">.F", {"karel": {"x": 2}}, hidden=True)],
        labels="letters",
        lesson="## Loops",
        starter="a = 1\nb\n",
        points=2.5,
        challenge={"use": ["while"], "avoid": ["for"], "max_lines": 9, "points": 1},
        rules={"stop_on_flag": True},
    )
    page.reload()
    page.get_by_label("World 2, hidden").click()
    page.locator("details").evaluate_all("(all) => all.forEach((it) => (it.open = true))")
    assert_accessible(page)
    for box in ("hidden", "labels", "stop-on-flag"):
        page.uncheck(f"#{box}")
    for field in typed:
        page.fill(field, "")
    for field in ("#skill-while", "#skill-for", "#goal-x"):
        page.select_option(field, "")
    assert saved(page, tmp_path) == puzzle(">.F", more_worlds=[puzzle(">.F")])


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
    assert status("POST", "/rejoin", "token=guess") == 403
    assert status("POST", "/rejoin", Origin="http://school.example") == 403
    assert status("GET", "/p.json") == status("POST", "/do") == 404
    assert status("POST", "/save", body="[") == 400
    request = {"draft": draft_of(puzzle(">")), "version": None}
    assert status("POST", "/save", body=json.dumps(request | {"path": "other.json"})) == 400
    assert status("POST", "/save", body=json.dumps(request)) == 200
    assert [path.name for path in tmp_path.iterdir()] == ["p.json"]


def test_the_answer_and_the_starter_are_tried_after_each_edit(show, page):
    show(puzzle(">..", ".>."), program("move()"))
    page.wait_for_selector("#problems :text('solves')")
    page.select_option("#goal-x", "2")
    page.wait_for_selector("#problems .bad")
    page.fill("#starter", "def main(:")
    page.wait_for_selector("#problems .warn")
    assert "No problems" not in page.inner_text("#problems")


def test_an_invalid_number_is_never_called_saved(show, page):
    show(puzzle(">.", ".>"))
    page.fill("#max-actions", "-3")
    page.keyboard.press("Control+s")
    page.wait_for_selector("#notice .bad")
    assert page.locator("#save-state.warn").count() == 1


def test_undo_takes_a_lesson_back_word_by_word(show, page):
    show(puzzle(">.", ".>"))
    page.locator("#lesson textarea").press_sequentially("Two words")
    page.keyboard.press("Control+z")
    assert page.input_value("#lesson textarea") == "Two"


def test_undoing_a_reload_does_not_overwrite_the_other_version(show, page, tmp_path):
    show(puzzle(">.", ".>"))
    page.get_by_label("Title").fill("Mine")
    theirs = save(tmp_path / "p.json", puzzle(">..")).read_bytes()
    page.click("#save")
    page.click("#notice button:text('on disk')")
    page.wait_for_selector("#notice .good")
    page.click("#undo")
    page.click("#save")
    page.wait_for_selector("#notice :text('was changed by something else')")
    assert (tmp_path / "p.json").read_bytes() == theirs


def test_a_maze_and_another_format_can_take_the_worlds_place(show, page, tmp_path):
    show(puzzle(">......./......../......../......../........"))
    page.click("#maze")
    page.wait_for_selector("#notice .good")
    assert saved(page, tmp_path)["goal"]["flag"]
    page.set_input_files("#puzzle-file", save(tmp_path / "m.txt", "#####\n#S.E#\n#####\n"))
    page.wait_for_selector("#notice :text('m.txt')")
    page.click("#as-pupil")
    page.wait_for_selector("#pupil-view canvas")
    assert_accessible(page)
    page.keyboard.press("Escape")
    assert len(saved(page, tmp_path)["input"]["world"]) == 3
