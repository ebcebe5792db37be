import pytest

from karel.engine.vocabulary import COMMANDS, SENSORS
from karel.messages import languages
from tests.making import SOLUTIONS, program, save


@pytest.fixture
def cards(invoke, tmp_path):
    def deal(source, *options):
        done = invoke("cards", save(tmp_path / "code.py", source), *options)
        assert done.returncode == 0, done.stderr
        return done.stdout

    return deal


def test_cards_are_numbered_and_indented_as_the_code_is(cards):
    body = """
    if not front_is_clear():
        turn_left()
    elif beepers_present():
        pick_beeper()
    else:
        return
    """
    assert cards(program(body)).split("\n")[2:8] == [
        "0003      If the way ahead is not clear:",
        "0004          Turn left",
        "0005      Otherwise, if there is a beeper here:",
        "0006          Pick up a beeper",
        "0007      Otherwise:",
        "0008          Return to the card that called this function",
    ]


@pytest.mark.parametrize("lang", languages())
def test_every_command_and_sensor_has_words_of_its_own(cards, lang):
    argument = {"paint_corner": "'red'", "corner_color_is": "'red'"}
    lines = [f"{name}({argument.get(name, '')})" for name in COMMANDS]
    for name in SENSORS:
        call = f"{name}({argument.get(name, '')})" + " > 2" * (name == "distance_to_shark")
        lines += [f"if {call}: pass", f"while not {call}: break"]
    text = cards(program("\n".join(lines), module="karel.maze"), "--lang", lang)
    assert not [name for name in COMMANDS + SENSORS if f"{name}(" in text]


def test_code_with_no_wording_is_shown_as_written(cards):
    assert "As written: del steps[0]" in cards(program("del steps[0]"))


@pytest.mark.parametrize("lang", languages())
def test_every_solution_has_cards(invoke, lang):
    for path in SOLUTIONS.glob("*.py"):
        assert invoke("cards", path, "--lang", lang).stdout.startswith("0001  ")


def test_the_printable_page_keeps_text_as_text(cards, tmp_path):
    cards(program("print('<script>alert(1)</script>')"), "-o", "cards.html")
    page = (tmp_path / "cards.html").read_text(encoding="utf-8")
    assert "<script>" not in page and "&lt;script&gt;" in page


def test_a_program_that_python_cannot_read_is_explained(invoke, tmp_path):
    done = invoke("cards", save(tmp_path / "code.py", "def main()\n"))
    assert (done.returncode, done.stderr.split("\n")[0]) == (1, "Line 1: A colon is missing.")
