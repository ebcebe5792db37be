"""What the editor's Python does with no page."""

import json
import re

import pytest

from karel_tools.editor.drafts import draft_of
from karel_tools.editor.edited_file import EditedFile
from karel_tools.editor.local_jobs import LocalJobs
from tests.making import guide_program, program, puzzle, save, scene


def test_a_page_never_saves_to_another_file(tmp_path):
    jobs = LocalJobs(EditedFile(tmp_path / "p.json"))
    answer = jobs.answer(
        "save", {"draft": draft_of(puzzle(">")), "version": None, "place": "week3/p.json"}
    )
    assert "Nothing was saved" in answer["refused"][0]["en"]
    assert not (tmp_path / "p.json").exists()


@pytest.mark.parametrize(
    ("answer", "words"),
    [(program("move()"), "world 1"), (guide_program("world.karel.x = 1"), "by hand")],
)
def test_a_bad_answer_records_nothing(tmp_path, answer, words):
    draft = draft_of(puzzle(">.", more_worlds=[puzzle(">.")]) | {"input": scene(">#")})
    request = {"draft": draft | {"answer": answer}, "number": 1}
    refused = LocalJobs(EditedFile(tmp_path / "p.json")).answer("record", request)["refused"]
    assert words in refused[0]["en"]


def test_problems_speak_of_the_page_and_not_of_the_file(tmp_path):
    jobs = LocalJobs(EditedFile(tmp_path / "p.json"))
    worlds = [puzzle(">..", "..>"), puzzle(">", {"flag": True}), puzzle(">")]
    draft = draft_of(puzzle(">.", more_worlds=worlds, rules={"max_actions": 1}, theme="a.bmp"))
    draft["worlds"][3]["tiles"] = "6"
    texts = [note["text"] for note in jobs.check(draft)["notes"]]
    texts += jobs.answer("record", {"draft": draft, "number": 0})["refused"]
    assert len(texts) == 5
    assert not re.search(r"input|more_worlds|max_actions|theme:|8", str(texts))


def test_a_read_only_file_is_not_saved_over(tmp_path):
    file = save(tmp_path / "p.json", puzzle(">"))
    file.chmod(0o444)
    jobs = LocalJobs(EditedFile(file))
    opened = jobs.answer("open", {})
    answer = jobs.answer("save", {key: opened[key] for key in ("draft", "version")})
    assert "read-only" in answer["refused"][0]["en"] and json.loads(answer["text"]) == puzzle(">")


@pytest.mark.parametrize(
    ("name", "content"), [("p.json", '{"input": 5}'), ("p.json", "{"), ("p.w", "")]
)
def test_a_file_that_the_editor_could_damage_is_refused(invoke, tmp_path, name, content):
    done = invoke("edit", save(tmp_path / name, content))
    assert (done.returncode, name in done.stderr) == (2, True)
