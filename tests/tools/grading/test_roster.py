"""Rosters in and gradebooks out. The marks are given, so no program is run."""

import csv
import io

import pytest

from karel.engine.errors import InputError
from karel_tools.grading.grades import Grade, Marks, Student, WorldGrade
from karel_tools.grading.intake.platforms import read_label
from karel_tools.grading.intake.roll_call import call_the_roll
from karel_tools.grading.intake.submission import Submission
from karel_tools.grading.names import Person
from karel_tools.grading.rosters.gradebook import filled_gradebook
from karel_tools.grading.rosters.matching import RowFinder
from karel_tools.grading.rosters.roster import Roster
from karel_tools.homework.assignments import open_assignment
from tests.making import save
from tests.tools.grading.homework import street, text_of, workbook_of

CANVAS = [
    ["Student", "ID", "SIS Login ID", "Section", "Quiz (70)", "Week 3 (71)", "Current Score"],
    ["", "", "", "", "Manual Posting", "", ""],
    ["    Points Possible", "", "", "", "5.00", "10.00", "(read only)"],
    ["Uno, José", "11", "p1", "A; mornings", "4.50", "", "90.00"],
    ["Dos, Begoña", "12", "p2", "A", "", "", ""],
    ["Tres, Iñigo", "13", "p3", "A", "3.00", "EX", "60.00"],
]
MOODLE = [
    ["Identifier", "Full name", "Email address", "Status", "Group", "Grade", "Maximum Grade"],
    ["Participant 5", "Pupil One", "p1@example.org", "Submitted", "Red", "", "10.00"],
    ["Participant 6", "Pupil Two", "p2@example.org", "Submitted", "Red", "3.00", "10.00"],
    ["Participant 7", "Pupil Three", "p3@example.org", "No submission", "Blue", "", "10.00"],
]
MOODLE = [
    [*row, *(["Yes", "-", "- see me"] if at else ["Can be changed", "Modified", "Comments"])]
    for at, row in enumerate(MOODLE)
]


def roster_of(content, name="roster.csv"):
    text = text_of(content) if isinstance(content, list) else content
    return Roster(name, text.encode() if isinstance(text, str) else text, ["week3"])


def call(roster, names):
    submissions = [Submission(getattr(each, "name", each), person_of(each), []) for each in names]
    return call_the_roll(
        submissions, roster.members, RowFinder(roster.members, roster.platform), {}
    )


def students_of(everyone, grades):
    return [
        Student(s.student, s.name, "", False, s.files is not None, s.row, s.doubt, grades=grades)
        for s in everyone
    ]


def person_of(name):
    if isinstance(name, Person):
        return name
    return label.person if (label := read_label(name)) else Person(name)


@pytest.fixture
def fill(tmp_path):
    """Everyone who hands in earns 7.5 of 10. Gives the gradebook, the roll call and the notes."""
    save(tmp_path / "week3" / "walk.json", street(2, points=10, more_worlds=[street(3)] * 3))
    assignment = open_assignment(tmp_path / "week3")
    marks = Marks((WorldGrade("solved"),) * 3 + (WorldGrade("error"),))
    grade = Grade(assignment.exercises[0], marks)

    def run(content, names, column=None, delimiter=",", start="\ufeff", replace=True):
        roster = roster_of(content)
        everyone, roll = call(roster, names)
        students = students_of(everyone, [grade])
        book = filled_gradebook(roster, assignment, students, column, replace)
        written = book.data.decode()
        assert written.startswith(start)
        rows = list(csv.reader(io.StringIO(written.removeprefix("\ufeff")), delimiter=delimiter))
        return rows, vars(roll), " ".join(map(str, [*book.notes, *book.withheld]))

    return run


def changed(rows, **cells):
    """`r3c5="x"` sets one cell."""
    rows = [list(row) for row in rows]
    for place, value in cells.items():
        row, column = map(int, place[1:].split("c"))
        rows[row][column] = value
    return rows


def only(rows, *columns):
    return [[row[at] for at in columns] for row in rows]


def with_commas(rows):
    return [
        [cell.replace(".", ",") if cell[:1].isdigit() else cell for cell in row] for row in rows
    ]


FROM_CANVAS = ["unojosé_11_501_a.py", "tresiñigo_13_502_a.py", "dosbegoña_99_503_a.py"]


@pytest.mark.parametrize(
    ("encoding", "delimiter", "above"),
    [
        ("utf-8", ",", ""),
        ("utf-8-sig", ";", ""),
        ("cp1252", ";", "sep=;\r\n"),
        ("utf-16", "\t", ""),
        ("cp1252", ",", "Marks for week 3\r\n\r\n"),
    ],
)
def test_canvass_export_as_excel_saves_it(fill, encoding, delimiter, above):
    given = with_commas(CANVAS) if delimiter == ";" else CANVAS
    saved = (above + text_of(given, delimiter) + delimiter * 6 + "\r\n").encode(encoding)
    rows, roll, notes = fill(saved, FROM_CANVAS, delimiter=delimiter.strip() or ",")
    assert rows == only(changed(given, r3c5="7,5" if delimiter == ";" else "7.5"), 0, 1, 2, 3, 5)
    # A name is not enough where Canvas has given a number.
    assert roll == {"missing": ["Dos, Begoña"], "unmatched": ["dosbegoña"], "matched_twice": []}
    assert "The cell says EX" in notes


def test_canvass_export_with_the_names_apart_begins_as_its_importer_wants(fill):
    names = [["LastName", "FirstName"], *(row[0].partition(", ")[::2] for row in CANVAS[1:])]
    given = [[*name, *row[1:]] for name, row in zip(names, CANVAS, strict=True)]
    rows, _, _ = fill("\ufeff" + text_of(given), FROM_CANVAS, start="LastName,")
    assert rows == only(changed(given, r3c6="7.5"), 0, 1, 2, 3, 4, 6)


def test_canvass_column_is_named_or_new_and_never_guessed(fill):
    other = changed(CANVAS, r0c5="Essay (71)")
    rows, _, notes = fill(other, FROM_CANVAS)
    assert [row[:-1] for row in rows] == only(other, 0, 1, 2, 3)
    assert [row[-1] for row in rows] == ["week3", "", "10", "7.5", "", "7.5"]
    assert "--column: Quiz (70), Essay (71)" in notes
    rows, _, notes = fill(other, FROM_CANVAS[:1], "quiz")
    assert (rows, "scaled from 10 to 5" in notes) == (
        only(changed(other, r3c4="3.75"), *range(5)),
        True,
    )
    with pytest.raises(InputError, match="exactly one column called Exam"):
        fill(other, FROM_CANVAS, "Exam")


@pytest.mark.parametrize(
    ("heads", "word", "encoding"),
    [
        (MOODLE[0], "Participant ", "utf-8"),
        (
            [
                "Identificador",
                "Nombre",
                "Correo",
                "Estado",
                "Grupo",
                "Calificación",
                "Máxima",
                "a",
                "b",
                "c",
            ],
            "Participante",
            "cp1252",
        ),
        (
            [
                "ID",
                "姓名",
                "メールアドレス",
                "ステータス",
                "グループ",
                "評点",
                "最大評点",
                "変更",
                "更新日時",
                "コメント",
            ],
            "参加者",
            "cp932",
        ),
    ],
)
def test_moodles_worksheet_in_any_language(fill, heads, word, encoding):
    given = [heads, *([row[0].replace("Participant ", word), *row[1:]] for row in MOODLE[1:])]
    names = ["Pupil One_5_assignsubmission_file", "Two Pupil_6_assignsubmission_file"]
    rows, roll, _ = fill(text_of(given).encode(encoding), names)
    assert (rows, roll["missing"]) == (changed(given, r1c5="7.5", r2c5="7.5"), ["Pupil Three"])


@pytest.mark.parametrize("seventh", ["Pupil Three", "Ed"])
def test_a_moodle_groups_number_is_not_taken_for_a_students(fill, seventh):
    given = changed(MOODLE, r3c1=seventh)
    rows, roll, _ = fill(given, ["Red_7_assignsubmission_file"])
    assert (rows, roll["missing"]) == (changed(given, r1c5="7.5", r2c5="7.5"), [seventh])


def test_moodles_blind_marking_and_its_usual_maximum_of_100(fill):
    given = [[row[0], *row[3:]] for row in MOODLE]
    given = [[cell.replace("10.00", "100.00") for cell in row] for row in given]
    rows, _, notes = fill(given, ["Participant_7_assignsubmission_file"])
    assert (rows, "scaled from 10 to 100" in notes) == (changed(given, r3c3="75"), True)


def test_a_sheet_that_a_teacher_has_rearranged_is_still_the_platforms(fill):
    canvas = [
        [row[3], *row[:3], *row[4:]] for row in [list(map(str.upper, CANVAS[0])), *CANVAS[1:]]
    ]
    canvas = changed(canvas, r3c2="11.0")
    assert fill(canvas, FROM_CANVAS)[0] == only(changed(canvas, r3c5="7.5"), 0, 1, 2, 3, 5)
    moodle = [*(row[::-1] for row in MOODLE), ["", "", "", "30", *[""] * 5, "Total"]]
    rows, roll, _ = fill(moodle, ["Pupil One_5_assignsubmission_file"])
    assert (rows, len(roll["missing"])) == (changed(moodle, r1c4="7.5"), 2)


@pytest.mark.parametrize(
    ("code_page", "text"),
    [
        ("gbk", "姓名,班级\n学生甲,七年级\n学生乙,七年级"),
        ("cp949", "학생 하나\n학생 둘\n학생 셋"),
        ("cp1251", "Ученик Один\nУченица Два\nУченик Три"),
        ("cp1252", "Íñigo Muñoz\nBegoña Núñez\nRaúl Ibáñez"),
    ],
)
def test_excel_saves_in_the_computers_code_page(code_page, text):
    assert roster_of(text.encode(code_page)).members[-1].name == text.split("\n")[-1].split(",")[0]


@pytest.mark.parametrize(
    ("code_page", "text"),
    [
        ("cp1250", "Žák První\nŽákyně Druhá\nŽák Třetí"),
        ("cp1254", "Öğrenci Bir\nÖğrenci Altı"),
        ("cp850", "Élève Première\nÉlève Deuxième"),
        ("mac-roman", "Alumna Décima\nAlumno Séptimo\nNiña Más"),
    ],
)
def test_a_code_page_that_is_in_doubt_is_refused(code_page, text):
    with pytest.raises(InputError, match=r"looks most like (cp\d+|mac-roman)"):
        roster_of(text.encode(code_page))


def test_a_workbook_is_read_as_its_csv_is(fill):
    assert fill(workbook_of(CANVAS), FROM_CANVAS) == fill(CANVAS, FROM_CANVAS)


@pytest.mark.parametrize("cover", [[], [["Exported from the register"], ["Autumn term"]]])
@pytest.mark.parametrize("rows", [CANVAS, MOODLE])
def test_a_cover_sheet_is_not_taken_for_the_class(cover, rows):
    with pytest.raises(InputError, match="its sheet “Marks” has one"):
        roster_of(workbook_of(cover, Empty=[], Marks=rows))


def test_other_sheets_do_not_displace_the_class_that_is_showing():
    names = [["Pupil One"], ["Pupil Two"]]
    for book in (
        workbook_of([["Name"], *names], Another=CANVAS),
        workbook_of(names, Empty=[], Notes=[["Bring the boards"]]),
    ):
        assert [[each.name] for each in roster_of(book).members] == names


def test_a_mark_that_was_entered_stays_unless_asked_and_a_locked_one_always(fill):
    names = ["Pupil One_5_assignsubmission_file", "Pupil Two_6_assignsubmission_file"]
    given = changed(MOODLE, r1c7="No")
    rows, _, notes = fill(given, names, replace=False)
    assert (rows, "locked" in notes, "already has 3.00" in notes) == (given, True, True)
    assert fill(given, names)[0] == changed(given, r2c5="7.5")


@pytest.mark.parametrize("heading", ["Week 3.1", "Week 31", "History essay"])
def test_a_column_of_another_name_is_never_filled(fill, heading):
    given = changed(only(CANVAS[:4], 0, 1, 2, 3, 5), r0c4=f"{heading} (71)")
    assert fill(given, FROM_CANVAS[:1])[0][0][4:] == ["week3"]


@pytest.mark.parametrize("group", ["Group 1: Lions", "R&D"])
def test_moodle_drops_signs_from_a_groups_folder(fill, group):
    given = changed(MOODLE, r3c4=group)
    folder = group.replace(":", "").replace("&", "") + "_9_assignsubmission_file"
    assert fill(given, [folder])[0] == changed(given, r3c5="7.5")


@pytest.mark.parametrize(
    ("text", "mark"),
    [
        ("Name,Week 3 %\nAda,\n", "75"),
        ("Name of pupil,Week 3 (%)\nAda,\n", "75"),
        ("Name,Week 3 [20 pts]\nAda,\n", "15"),
        ("Name,Week 3 (Out of 20)\nAda,\n", "15"),
        ("Name,Week 3\nOut of,20\nAda,\n", "15"),
        ("Name,Week 3\nAda,\nPoints possible,20\n", "15"),
        ("Name,Week 3\nAda,\nMaximum,20\n", "7.5"),
        ("Naam,Week 3\nDatum,\nPunten,20\nAda,\n", "15"),
        ("Student,ID,Section,Week 3 (7)\nMögliche Punkte,,,20\nAda,1,A,\n", "15"),
        ("Name,Max Points,Assignments,Points\nAda,20,Week 3,\n", "15"),
    ],
)
def test_a_columns_maximum_however_it_is_written(fill, text, mark):
    rows, roll, _ = fill(text, ["Ada"])
    assert [row[-1] for row in rows if row[0] == "Ada"] == [mark]
    assert (len(rows[0]), roll["missing"]) == (text.split("\n")[0].count(",") + 1, [])


@pytest.mark.parametrize(
    ("name", "encoding"),
    [("Νίκος Παπάς", "cp1253"), ("Çağla Yıldız", "cp1254"), ("محمد علي", "cp1256")],
)
def test_the_refusal_names_the_code_page(name, encoding):
    with pytest.raises(InputError, match=encoding):
        roster_of(f"Name\nBo Two\n{name}\n".encode(encoding))


def test_a_moodle_scale_is_refused(fill):
    with pytest.raises(InputError, match="no maximum grade"):
        fill([[cell.replace("10.00", "Bad\nGood") for cell in row] for row in MOODLE], [])


@pytest.mark.parametrize(
    "text",
    [
        "José Uno\nBegoña Dos\n",
        "Uno, José\nDos, Begoña",
        '"Uno, José"\n\n  Begoña Dos \n',
        "Name\nJosé Uno\nBegoña Dos\n",
        "Clase 7B;;\n;;\nApellidos;Nombre;Correo\nUno;José;a@example.org\nDos;Begoña;\n",
        "1,José Uno,7B\n2,Begoña Dos,7B\n",
    ],
)
@pytest.mark.parametrize("submitted", ["jose_uno", "unojosé_11_501_a.py", "UNO José"])
def test_a_list_of_names(fill, text, submitted):
    rows, roll, _ = fill(text, [submitted], delimiter=";" if ";" in text else ",")
    marks = {
        "José" in "".join(row): row[-1]
        for row in rows
        if "Dos" in "".join(row) or row[-1][:1] == "7"
    }
    assert marks == {True: "7,5" if ";" in text else "7.5", False: ""}
    assert (len(roll["missing"]), roll["unmatched"]) == (1, [])


def test_a_japanese_list_from_excel(fill):
    text = "番号,氏名,ふりがな\r\n1,生徒　一郎,せいと　いちろう\r\n2,生徒　花子,せいと　はなこ\r\n"
    rows, roll, _ = fill(text.encode("cp932"), ["生徒一郎"])
    assert ([row[-1] for row in rows], roll["missing"]) == (["points", "7.5", ""], ["生徒 花子"])


def test_nobody_is_guessed(fill):
    text = "First name,Last name\nPupil,One\nPupil,One\nOther,Two\nThird,Three\nFourth,Four\n"
    rows, roll, _ = fill(text, ["pupil one", "other two", "Two_Other", "third", "fourth fourr"])
    assert [row[-1] for row in rows[1:]] == [""] * 5
    assert roll == {
        "missing": ["Third Three", "Fourth Four"],
        "unmatched": ["fourth fourr", "third"],
        "matched_twice": [
            "other two → Other Two",
            "pupil one → Pupil One / Pupil One",
            "Two_Other → Other Two",
        ],
    }


def test_another_column_can_say_whose_board_or_address_it_is(fill):
    text = "Name,Board,Email\nPupil One,pyportal_A1,\nPupil Two,,p2@example.org\n"
    assert [row[-1] for row in fill(text, ["pyportal_A1", "p2"])[0]] == ["points", "7.5", "7.5"]


def test_a_name_stays_text(fill):
    assert fill("Name\n=1+1\n", ["=1+1"])[0][1] == ["'=1+1", "7.5"]
    assert fill(changed(MOODLE, r1c1="=One"), [])[0] == changed(MOODLE, r1c1="'=One")


@pytest.mark.parametrize(
    ("name", "content", "why"),
    [("r.xlsx", b"PK\3\4", "as .xlsx or as CSV"), ("r.csv", "Name\n\n", "lists no students")],
)
def test_a_file_that_is_no_roster(name, content, why):
    with pytest.raises(InputError, match=why):
        roster_of(content, name)


def marks_in(rows):
    return [row[-1] for row in rows[1:]]


def test_a_first_name_that_is_one_pupils_address_may_be_anothers_name(fill):
    text = "Name,Email\nAda One,ada@example.org\nAda Two,two@example.org\n"
    rows, roll, _ = fill(text, ["Ada"])
    assert (marks_in(rows), roll["matched_twice"]) == (["", ""], ["Ada → Ada One / Ada Two"])
    assert marks_in(fill(text, ["two"])[0]) == ["", "7.5"]


def test_work_that_points_at_two_pupils_goes_to_neither(fill):
    """As when a zip in Pupil One's folder has Pupil Two's name typed in it."""
    work = Person("Pupil Two", aliases=("pupil_one",))
    rows, roll, _ = fill("Name\nPupil One\nPupil Two\n", [work])
    assert (marks_in(rows), len(roll["matched_twice"])) == (["", ""], 1)


def test_a_number_tells_namesakes_apart(fill):
    work = Person("Pupil One", "008", "Gradescope", ("008",))
    assert marks_in(fill("Name,ID\nPupil One,007\nPupil One,008\n", [work])[0]) == ["", "7.5"]


@pytest.mark.parametrize(
    ("one", "other"), [("21070000000000632", "21070000000000633"), ("12", "12,345")]
)
def test_canvass_ids_are_whole_numbers_of_any_length(fill, one, other):
    given = changed(CANVAS, r3c1=one, r4c1=other)
    rows = fill(given, [f"dosbegoña_{other.replace(',', '')}_501_a.py"])[0]
    assert rows == only(changed(given, r4c5="7.5"), 0, 1, 2, 3, 5)


def test_an_id_that_excel_has_rounded_is_refused(fill):
    with pytest.raises(InputError, match=r"Dos, Begoña.*2\.107E\+16"):
        fill(changed(CANVAS, r4c1="2.107E+16"), [])


@pytest.mark.parametrize(
    "text",
    [
        "Students,\nFirst name,Last name\nPupil,One\n",
        "Full name,First name,Last name\nPupil One,Pupil,One\n",
        "Pupil One,Student\nPupil Two,Student\n",
        '"Name (Last, First)",Student ID\nPupil One,4001\n',
        "Display Name,Email\nPupil One,p1@example.org\n",
        "Pupil's name\nPupil One\n",
    ],
)
def test_a_heading_is_not_taken_from_a_title_or_a_pupils_row(text):
    assert [each.name for each in roster_of(text).members][:1] == ["Pupil One"]


def test_canvass_column_for_a_puzzle_that_was_not_handed_in_keeps_its_mark(tmp_path):
    for stem in ("quiz", "week_3"):
        save(tmp_path / "homework" / f"{stem}.json", street(2, points=5))
    assignment = open_assignment(tmp_path / "homework")
    quiz, week = assignment.exercises
    solved = Marks((WorldGrade("solved"),))
    grades = [Grade.without_a_run(quiz, "missing", ""), Grade(week, solved)]
    roster = roster_of(CANVAS)
    students = students_of(call(roster, FROM_CANVAS[:1])[0], grades)
    handed_in = [each for each in students if each.handed_in]
    written = filled_gradebook(roster, assignment, handed_in, replace_marks=True).data.decode()
    assert written[1:] == text_of(only(changed(CANVAS, r3c5="10"), *range(6)))


def test_students_are_in_the_order_of_the_rosters_names():
    everyone, _ = call(roster_of("Name,Board\nPupil A,b2\nPupil B,b1\n"), ["b1", "b2"])
    assert [each.student for each in everyone] == ["Pupil A", "Pupil B"]
