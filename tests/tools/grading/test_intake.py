"""Who handed in what, and which file answers which puzzle. No program is run here."""

import zipfile
from contextlib import contextmanager
from types import SimpleNamespace

import pytest

from karel.engine.errors import InputError
from karel.loader import load_puzzle
from karel_sim.tutor import starter_text
from karel_tools.course import chapters
from karel_tools.files.archives import safe_name
from karel_tools.grading.intake.choosing import Work
from karel_tools.grading.intake.puzzle_index import PuzzleIndex
from karel_tools.grading.intake.sorting import Sorter
from karel_tools.grading.intake.sources import from_path
from karel_tools.grading.intake.submission import put_in_order
from tests.making import program, save
from tests.tools.grading.homework import WALK, answer, folder_of, street, zip_bytes, zipped

HOMEWORK = PuzzleIndex(["hw1", "hw2", "hw11", "bar_chart"])
CODE = answer("hw1")
UNNAMED = f"from stanfordkarel import *\ndef main():\n    {WALK}\n"
HELPER = "from karel import *\ndef hop():\n    move()\n"
USES_HELPER = "from helpers import hop\n" + CODE
BB = "Lab_2_{}_attempt_2031-04-0{}-09-30-00{}"
METADATA = """\
submission_7:
  :submitters:
  - :name: Pupil One
    :sid: '007'
  :created_at: 2031-04-01 09:30:00.000000000 Z
submission_8:
  :submitters:
  - :name: Pupil Two
  - :name: Pupil Three
"""


@contextmanager
def open_intake(source, index, is_assignment=False, one_student=False):
    with from_path(source, one_student) as handed_in:
        sorter = Sorter(index, None, not is_assignment, list)
        submissions = sorter.submissions(handed_in)
        put_in_order(submissions)
        warnings = [*handed_in.warnings, *sorter.warnings]
        yield SimpleNamespace(submissions=submissions, warnings=warnings)


def take(source, **options):
    """Each student's files, who was late, and the warnings."""
    with open_intake(source, HOMEWORK, **options) as intake:
        files = {each.student: sorted(f.path for f in each.files) for each in intake.submissions}
        late = [each.student for each in intake.submissions if each.late]
        return files, late, " ".join(map(str, intake.warnings))


EXPORTS = {
    "canvas": (
        ["one_11_501_code.py", "two_LATE_12_502_code-1.py", "three_13_link.html"],
        {"one": ["code.py"], "two": ["code-1.py"], "three": ["link.html"]},
    ),
    "canvas, anonymous": (
        ["anon_k7Pq2_700_code.py", "anon_k7Pq2_701_a.py", "LATE_anon_48213_702_code.py"],
        {"anon_k7Pq2": ["a.py", "code.py"], "anon_48213": ["code.py"]},
    ),
    "canvas, a name with digits": (
        ["3107one_21_700_code.py", "3107one_21_701_a.py", "3108_22_702_code.py"],
        {"3107one": ["a.py", "code.py"], "3108": ["code.py"]},
    ),
    "canvas, one student": (
        ["one_21_700_walk.py", "one_21_701_turns.py"],
        {"one": ["turns.py", "walk.py"]},
    ),
    "canvas, numbered files": (
        ["one_21_700_part-1.py", "one_21_701_part-2.py"],
        {"one": ["part-1.py", "part-2.py"]},
    ),
    "canvas, namesakes": (
        ["one_21_700_code.py", "one_22_701_code.py"],
        {"one (21)": ["code.py"], "one (22)": ["code.py"]},
    ),
    "moodle, folders": (
        ["Pupil One_5_assignsubmission_file_/a/code.py", ". Two_6_assignsubmission_file/code.py"],
        {"Pupil One": ["a/code.py"], ". Two": ["code.py"]},
    ),
    "moodle, flat, with groups": (
        [
            "Team 2_5_assignsubmission_file_code.py",
            "Default group_assignsubmission_file_code.py",
            "Default group_assignsubmission_file_my_turns.py",
        ],
        {"Team 2": ["code.py"], "Default group": ["code.py", "my_turns.py"]},
    ),
    "blackboard": (
        [BB.format("p1", 1, "_code.py"), BB.format("p1", 1, "_a_b.py")],
        {"p1": ["a_b.py", "code.py"]},
    ),
    "blackboard, underscores and a second attempt": (
        [BB.format(*each, "_code.py") for each in [("one_p", 1), ("two_p", 1), ("two_p", 2)]],
        {"one_p": ["code.py"], "two_p": ["code.py"]},
    ),
    "numbered like canvas": (
        ["walk_4_2001_code.py", "walk_4_2002_code.py"],
        {f"walk_4_200{n}_code": [f"walk_4_200{n}_code.py"] for n in (1, 2)},
    ),
    "numbered homework": (
        ["hw_1_1001_a.py", "hw_1_1002_b.py"],
        {"hw_1_1001_a": ["hw_1_1001_a.py"], "hw_1_1002_b": ["hw_1_1002_b.py"]},
    ),
    "dated": (
        ["x_9_2031_a.py", "x_9_2031_b.py", "c_1_501_code.py"],
        {"x_9_2031_a": ["x_9_2031_a.py"], "x_9_2031_b": ["x_9_2031_b.py"], "c": ["code.py"]},
    ),
    "collected from boards": (
        ["pyportal_1234567890123456/code.py", "ONE_pyportal_00AB_2/code.py"],
        {"pyportal_1234567890123456": ["code.py"], "ONE_pyportal_00AB_2": ["code.py"]},
    ),
    "a starter among the answers": (
        ["a.py", "b.py", "code.py", ".c.py"],
        {"a": ["a.py"], "b": ["b.py"], "code": ["code.py"], ".c": [".c.py"]},
    ),
}


@pytest.mark.parametrize("kind", EXPORTS)
@pytest.mark.parametrize("packing", ["folder", "zip", "zipped folder"])
def test_an_export_gives_its_students(tmp_path, kind, packing):
    names, expected = EXPORTS[kind]
    wrapper = "class/" * (packing == "zipped folder")
    pack = folder_of if packing == "folder" else zipped
    source = pack(tmp_path / "class.zip", {wrapper + name: CODE for name in names})
    files, late, _ = take(source)
    assert files == expected
    assert len(late) == sum("LATE" in name for name in names)


def test_gradescopes_export_names_its_students_and_each_of_a_pair(tmp_path):
    files = {
        "submission_metadata.yml": METADATA,
        "submission_7/a.py": CODE,
        "submission_8/b.py": "",
    }
    source = zipped(tmp_path / "s.zip", {f"assignment_1_export/{n}": c for n, c in files.items()})
    expected = {"Pupil One": ["a.py"], "Pupil Two": ["b.py"], "Pupil Three": ["b.py"]}
    assert take(source) == (expected, [], "")
    with pytest.raises(InputError, match="not as Gradescope writes it"):
        take(zipped(tmp_path / "s.zip", files | {"submission_metadata.yml": "- [unclosed"}))


def test_blackboards_receipt_tells_the_user_name_from_the_title(tmp_path):
    receipt = "Name: Pupil One (one_p)\nAssignment: Lab_2\n"
    files = {BB.format("one_p", 1, ".txt"): receipt, BB.format("one_p", 1, "_code.py"): CODE}
    with open_intake(zipped(tmp_path / "b.zip", files), HOMEWORK) as intake:
        assert [(s.student, s.person.aliases) for s in intake.submissions] == [
            ("one_p", ("Pupil One",))
        ]


@pytest.mark.parametrize("name", ["José", "山田花子"])
@pytest.mark.parametrize("is_from_a_mac", [True, False])
def test_a_zip_that_does_not_say_how_its_names_are_written(tmp_path, name, is_from_a_mac):
    raw = name.encode("utf-8" if is_from_a_mac else "cp850" if name == "José" else "cp932")
    data = zip_bytes({"#" * len(raw) + ".py": CODE}).replace(b"#" * len(raw), raw)
    assert list(take(save(tmp_path / "c.zip", data))[0]) == [name]


def test_whatever_is_left_out_is_named(tmp_path):
    notes = {f"notes{n}.pdf": "" for n in range(8)}
    source = zipped(tmp_path / "c.zip", {"c/a.py": CODE, "c/b.py": CODE, "c/z.doc": "", **notes})
    with zipfile.ZipFile(source, "a") as archive, pytest.warns(UserWarning, match="Duplicate"):
        archive.writestr("c/a.py", CODE)
    files, _, warnings = take(source)
    assert list(files) == ["a", "b"]
    assert all(name in warnings for name in [*notes, "z.doc", "c/a.py is in the zip twice"])


BROWSER = {"hw1.py": CODE, "hw2.py": CODE, "karel-work.json": {"format": 1, "student": "Pupil One"}}
ASSIGNMENTS = {
    "the browser's zip": (BROWSER, {"Pupil One"}),
    "the browser's zips": (
        {"karel-work.zip": zip_bytes(BROWSER), "two.zip": zip_bytes({"hw1.py": CODE})},
        {"Pupil One", "two"},
    ),
    "the browser's zip on Canvas": ({"one_1_501_x.zip": zip_bytes(BROWSER)}, {"one"}),
    "one student's files": ({"hw1.py": CODE, "HW-02.py": CODE, "helpers.py": HELPER}, {"in"}),
    "one student's folders": ({"hw1/code.py": CODE, "hw2/main.py": CODE}, {"in"}),
    "a program and its module": ({"walk.py": USES_HELPER, "helpers.py": HELPER}, {"in"}),
    "names and puzzles": (dict.fromkeys(["a_hw1.py", "HW2 A.py", "b-hw1.py"], CODE), {"a", "b"}),
    "a folder for each puzzle": (
        dict.fromkeys(["hw1/a_1_501_code.py", "hw2/a_1_601_code.py", "hw2/b_2_602_code.py"], CODE),
        {"a", "b"},
    ),
    "a starter beside an answer": ({"hw1.py": CODE, "a.py": CODE}, {"hw1", "a"}),
    "a name with a puzzle and without": (
        {"a.py": CODE, "a_hw2.py": CODE, "b.py": CODE},
        {"a", "b"},
    ),
    "a Moodle export for each puzzle": (
        {f"hw{n}/A_{n}_assignsubmission_file/code.py": CODE for n in (1, 2)},
        {"A"},
    ),
}


@pytest.mark.parametrize("kind", ASSIGNMENTS)
def test_the_students_of_an_assignment(tmp_path, kind):
    files, expected = ASSIGNMENTS[kind]
    found = take(folder_of(tmp_path / "in", files), is_assignment=True)[0]
    assert {name.replace("A", "a") for name in found} == {n.replace("A", "a") for n in expected}
    assert sum(map(len, found.values())) == len(files)


def test_each_puzzles_export_may_lie_in_the_folder_as_it_was_downloaded(tmp_path):
    exports = {
        name: zip_bytes({f"one_1_{upload}1_code.py": CODE, f"two_2_{upload}2_code.py": CODE})
        for name, upload in [("hw1.zip", 50), ("submissions (1).zip", 60)]
    }
    found = take(folder_of(tmp_path / "in", exports), is_assignment=True)[0]
    assert found == {name: ["hw1/code.py", "submissions (1)/code.py"] for name in ("one", "two")}


def test_namesakes_in_two_sections_stay_apart(tmp_path):
    names = ["a/One_1", "a/Two_2", "b/One_3", "b/Three_4"]
    files = {f"{name}_assignsubmission_file/code.py": CODE for name in names}
    assert list(take(folder_of(tmp_path / "in", files))[0]) == [
        "One (1)",
        "One (3)",
        "Three",
        "Two",
    ]


def work_of(tmp_path, files, index=HOMEWORK):
    with open_intake(folder_of(tmp_path / "in", files), index, one_student=True) as intake:
        return Work(intake.submissions[0].files, index)


def test_a_file_answers_the_puzzle_that_it_names_else_the_one_in_its_name(tmp_path):
    files = {
        "hw1.py": program(WALK, "chapters/HW2.json"),
        "my HW 01-1.py": UNNAMED,
        "BarChart/code.py": "def main(:",
        "hw11.py": program(WALK, "hw111"),
        "code.py": program(WALK, "karel_ch01"),
        "hw1 and hw2.py": UNNAMED,
        "test_hw1.py": "def test_it(): pass",
        "essay.docx": "",
    }
    work = work_of(tmp_path, files)
    found = {puzzle: each.program.path for puzzle, each in work.answers().items()}
    assert found == {
        "hw2": "hw1.py",
        "hw1": "my HW 01-1.py",
        "bar_chart": "BarChart/code.py",
        "hw11": "hw11.py",
    }
    assert [str(note).split(":")[0] for note in work.notes] == [
        "code.py was not graded",
        "hw1 and hw2.py was not graded",
    ]
    assert work.other_files() == ["essay.docx", "test_hw1.py"]


def test_every_chapter_is_known_by_its_number_and_by_its_files_name():
    index = PuzzleIndex(each.stem for each in chapters())
    for chapter in chapters():
        assert index.named(chapter.number) == chapter.stem
        assert index.within(chapter.file_name[:-3]) == (chapter.stem, "")
        assert index.within(f"Chapter {chapter.number}")[0] == chapter.stem


@pytest.mark.parametrize(
    ("files", "programs"),
    [
        ({"a.py": CODE, "b.py": answer("hw2"), "code.py": UNNAMED}, ["a.py"]),
        ({"hw1.py": UNNAMED, "old.py": UNNAMED}, ["hw1.py"]),
        ({"walk.py": USES_HELPER, "helpers.py": HELPER}, ["walk.py"]),
        ({"code.py": CODE, "other.py": CODE}, ["code.py", "other.py"]),
        ({"part-1.py": CODE, "part-2.py": CODE}, ["part-2.py", "part-1.py"]),
        ({"code.py": CODE, "code-1.py": CODE}, ["code-1.py"]),
    ],
)
def test_the_programs_that_could_be_meant(tmp_path, files, programs):
    found = work_of(tmp_path, files, PuzzleIndex(["hw1"])).only_answer(None)
    assert [each.program.path for each in (found, *found.rivals)] == programs


def test_a_module_that_canvas_renumbered_can_still_be_imported(tmp_path):
    work = work_of(tmp_path, {"a.py": USES_HELPER, "helpers.py": "old", "helpers-1.py": HELPER})
    found = work.answers()["hw1"]
    assert work.files_for(found.program, found.modules)["helpers.py"] == HELPER.encode()


@pytest.mark.parametrize("name", ["CON", "a/b:c?", "..", "dot.", "é" * 300, "nul.py", " "])
def test_a_students_name_makes_a_file_name_on_every_system(name):
    from pathvalidate import is_valid_filename

    assert is_valid_filename(safe_name(name) + ".html", platform="universal")
    assert safe_name(name).strip(".")


def test_a_chapters_answer_is_not_graded_as_the_homework_that_its_file_is_called_after(tmp_path):
    work = work_of(tmp_path, {"hw1.py": program(WALK, "karel_ch09_lamps")})
    assert not work.answers()
    assert "hw1.py was not graded: it is for karel_ch09_lamps" in str(work.notes[0])


@pytest.mark.parametrize("starter", ["", program("move()", "anything")])
def test_a_starter_left_as_it_came_does_not_hide_the_answer(tmp_path, starter):
    puzzle = load_puzzle(street(3, title="The street", starter=starter))
    files = {"hw1.py": starter_text(puzzle, "hw1").replace("\n", "\r\n"), "mine.py": CODE}
    work = work_of(tmp_path, files, PuzzleIndex(["hw1", "hw2"], {"hw1": starter}))
    found = work.answers()["hw1"]
    assert (found.program.path, found.notes, work.notes) == ("mine.py", [], [])
    assert work.other_files() == ["hw1.py"]


def test_a_second_answer_to_a_puzzle_is_named_as_that(tmp_path):
    work = work_of(tmp_path, {"hw1.py": CODE, "code.py": CODE})
    notes = [*work.answers()["hw1"].notes, *work.notes]
    assert list(map(str, notes)) == ["hw1.py was run. Also for this puzzle: code.py."]
