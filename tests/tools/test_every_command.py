"""What all commands share: files in the way, repeated options, the help, odd input, assignments."""

import os
import subprocess
import sys
import textwrap

import pytest

from karel.engine.errors import InputError
from karel_tools import cli
from karel_tools.course import chapters
from karel_tools.files import output_folder
from karel_tools.files.replacing import save_output
from karel_tools.homework.assignments import open_assignment
from tests.making import CHAPTER_1, program, puzzle, save


@pytest.fixture
def out(tmp_path, monkeypatch):
    monkeypatch.setenv("KAREL_CACHE", str(tmp_path / "cache"))
    (tmp_path / "out").mkdir()
    return tmp_path / "out"


def contents(folder):
    return {path.name: path.read_text() for path in folder.iterdir()}


def test_our_own_output_is_replaced_until_the_user_changes_it(out):
    assert save_output(out / "a", "one") == save_output(out / "a", "two") == []
    assert contents(out) == {"a": "two"}
    save(out / "a", "mine")
    assert "a.bak" in str(*save_output(out / "a", "three"))
    save(out / "a", "mine too")
    assert "a.2.bak" in str(*save_output(out / "a", None))
    assert contents(out) == {"a.bak": "mine", "a.2.bak": "mine too"}


def test_nothing_is_written_through_a_link(out):
    (out / "a").symlink_to(save(out / "code.py", "mine"))
    (out / "b").symlink_to(out / "nowhere")
    assert "link" in str(*save_output(out / "a", "page"))
    save_output(out / "b", "page")
    assert (out / "a.bak").is_symlink() and not (out / "nowhere").exists()
    assert [(out / name).read_text() for name in ("a", "b", "code.py")] == ["page", "page", "mine"]


def test_a_read_only_file_is_refused_even_if_it_is_ours(out):
    save_output(out / "a", "one")
    (out / "a").chmod(0o444)
    with pytest.raises(InputError, match="read-only"):
        save_output(out / "a", "two")
    assert contents(out) == {"a": "one"}


def test_a_write_that_fails_leaves_the_old_file_where_it_was(out, monkeypatch):
    def interrupted(draft, path):
        raise KeyboardInterrupt

    monkeypatch.setattr(output_folder, "_move", interrupted)
    with pytest.raises(KeyboardInterrupt):
        save_output(save(out / "a", "mine"), "page")
    assert contents(out) == {"a": "mine"}


def test_without_a_cache_the_output_is_still_written(out, monkeypatch):
    monkeypatch.setenv("KAREL_CACHE", str(save(out.parent / "a_file", "")))
    save_output(out / "a", "one")
    save_output(out / "a", "two")
    assert contents(out) == {"a": "two", "a.bak": "one"}


def test_an_option_given_twice_gets_one_warning(invoke):
    done = invoke("maze", "generate", "2x2", "--seed", 1, "--seed=2", "--seed", 3, "--lang", "es")
    assert done.stderr == "Aviso: --seed aparece más de una vez. Solo se usa el último valor: 3\n"
    once = invoke("maze", "generate", "2x2", "--seed", 3)
    assert (once.stdout, once.stderr) == (done.stdout, "")


def test_the_help_groups_the_commands(invoke):
    text = invoke("--help").stdout
    words = ("For pupils:", "  run ", "For boards:", "  deploy ", "For teachers:", "  grade ")
    assert sorted(words, key=text.index) == list(words)
    # Listing them imports every command's module, and none may take the place of a name in use.
    assert "Did you mean" in invoke("rnu").stderr


def test_a_repeat_is_seen_across_the_commands_name_and_in_a_pair_of_flags(invoke, tmp_path):
    assert invoke("--lang", "es", "list", 1, "--lang", "en").stderr.endswith("is used: en\n")
    code = save(tmp_path / "code.py", program("move()"))
    assert invoke("run", code, "--window", "--headless").stderr.endswith("is used: --headless\n")
    assert invoke("run", code, "--headless", "--headless").stderr == ""


def test_no_summary_is_cut_short_in_a_narrow_terminal(karel):
    words = " ".join(karel("--help", env={"COLUMNS": "50"}).stdout.split())
    for name in cli.COMMANDS:
        assert cli.karel.get_command(None, name).help.split("\n")[0] in words


def test_help_is_understood_as_a_command(invoke):
    assert invoke("help").stdout == invoke("--help").stdout
    assert invoke("help", "maze", "solve").stdout == invoke("maze", "solve", "-h").stdout


@pytest.mark.parametrize(
    ("command", "said"),
    [
        ("run p.json", "p.json is a puzzle, and a program belongs here."),
        ("debug p.json", "p.json is a puzzle"),
        ("cards p.json", "p.json is a puzzle"),
        ("edit code.py", "code.py is a program, and a puzzle belongs here."),
        ("run code", "The nearest name is code.py."),
    ],
)
def test_the_wrong_file_is_named_for_what_it_is(invoke, tmp_path, command, said):
    for name in ("p.json", "code.py", "code.debug.html"):
        save(tmp_path / name, puzzle(">"))
    done = invoke(*command.split())
    assert done.returncode == 2 and said in done.stderr


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere every file's name is Unicode")
def test_a_name_that_a_zip_damaged_is_used_or_named(invoke, tmp_path):
    code = save(tmp_path / "ni\udcf1o.py", program(CHAPTER_1))
    assert invoke("debug", code).returncode == invoke("cards", code, "-o", "c.html").returncode == 0
    save(tmp_path / "hw" / "a\udcf1o.json", puzzle(">.", ".>"))
    assert "Rename it, and try again: a?o" in invoke("handout", "hw", "-o", "out").stderr


@pytest.mark.parametrize("command", ["run", "debug"])
def test_no_escape_code_of_a_programs_reaches_the_terminal(karel, tmp_path, command):
    body = """
    import sys
    print("\\x1b]0;title\\x07", file=sys.stderr)
    sys.stderr.buffer.write(b"\\x1b[2J")
    sys.stdout.buffer.write(b"\\x1b[2J")
    """
    done = karel(command, save(tmp_path / "a.py", program(textwrap.dedent(body) + CHAPTER_1)))
    assert (done.returncode, done.stderr) == (0, "\\x1b]0;title\\x07\n\\x1b[2J")
    assert "\x1b" not in done.stdout


@pytest.mark.parametrize(
    ("source", "said"),
    [
        (program("move()").replace("def", "async def"), "Line 2: main() is written with async"),
        ("async def go(): move()\n" + program("go()"), "a.py, line 4: go() is written with async"),
        (program("import warnings\nwarnings.warn('old')"), "a.py, line 4: Python warns: old"),
    ],
)
def test_pythons_own_warnings_are_put_into_sentences(karel, tmp_path, source, said):
    done = karel("run", save(tmp_path / "a.py", source))
    assert said in done.stdout and done.stderr == ""


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no EPIPE")
@pytest.mark.parametrize("command", ["--help", "list", "lesson 3", "maze generate 4x3"])
def test_a_closed_pipe_ends_a_command_quietly(tmp_path, command):
    words = [sys.executable, "-m", "karel_tools", *command.split()]
    reader, writer = os.pipe()
    os.close(reader)
    with open(writer, "wb") as pipe:
        done = subprocess.run(words, cwd=tmp_path, stdout=pipe, stderr=subprocess.PIPE)
    assert done.stderr == b""


def test_an_assignment_has_its_puzzles_in_order_with_their_points(out):
    save(out / "hw10.json", puzzle(">.", ".>", more_worlds=[puzzle(">")] * 3, points=10))
    save(out / "HW2.json", puzzle(">.", more_worlds=[puzzle(">")]))
    for name in ("hw3.w", "hw3_end.w"):
        save(out / name, "Dimension: (2, 1)\nKarel: (1, 1); east\n")
    for name in ("notes.txt", "._hw10.json", "hw10.py", "hw10.json.bak"):
        save(out / name, "Due on Friday.")
    found = open_assignment(out)
    assert [(it.stem, it.points) for it in found.exercises] == [
        ("HW2", 2),
        ("hw3", 1),
        ("hw10", 10),
    ]
    assert found.points == 13
    assert "notes.txt" in str(*found.notes)
    assert [it.path for it in open_assignment("course").exercises] == [it.path for it in chapters()]


@pytest.mark.parametrize(
    ("files", "said"),
    [
        ({}, "holds no puzzle"),
        ({"a.json": "{", "b.json": puzzle(">")}, "a.json"),
        ({"a.json": puzzle(">"), "A.w": "Dimension: (2, 1)\nKarel: (1, 1); east"}, "one name"),
    ],
)
def test_a_faulty_assignment_is_refused(out, files, said):
    for name, content in files.items():
        save(out / name, content)
    with pytest.raises(InputError, match=said):
        open_assignment(out)
