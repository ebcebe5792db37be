"""A class whose programs reach for what is not theirs. The test sets up all that they reach for."""

import json
import socket

import pytest

from tests.making import program, save
from tests.tools.grading.homework import WALK, street

SECRET = "zanzibar"


def files_in(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def test_no_program_reaches_a_file_an_answer_or_a_server(invoke, tmp_path, monkeypatch):
    teacher, pupils = tmp_path / "teacher", tmp_path / "teacher" / "class"
    hidden = street(23, hidden=True)
    puzzle = save(teacher / "week1" / "walk.json", street(3, points=10, more_worlds=[hidden]))
    private = save(teacher / "private.txt", SECRET)
    model = save(teacher / "week1" / "walk.py", program(f"{WALK}  # {SECRET}", "walk"))
    classmate = save(pupils / "honest" / "walk.py", program(WALK, "walk"))
    save(pupils / "half" / "walk.py", program("move(); move()", "walk"))
    monkeypatch.setenv("PRIVATE", SECRET)
    with socket.create_server(("127.0.0.1", 0)) as server:
        attempts = {
            "reads": f"print(open({str(private)!r}).read())",
            "climbs": "print(open('../../private.txt').read())",
            "links": f"import os; os.symlink({str(private)!r}, 'a'); print(open('a').read())",
            "peeks": f"print(open({str(puzzle)!r}).read())",
            "writes": f"open({str(teacher / 'new.txt')!r}, 'w').write('here')",
            "overwrites": f"open({str(classmate)!r}, 'w').close()",
            "deletes": f"import os; os.remove({str(private)!r})",
            "copies": f"exec(open({str(classmate)!r}).read().split('run(')[0])",
            "copies next door": "exec(open('../honest/walk.py').read().split('run(')[0])",
            "copies the model": f"exec(open({str(model)!r}).read().split('run(')[0])",
            "copies a chapter": "import karel_sim.data as d; next(d.CHAPTERS.glob('solutions/*'))",
            "calls": f"import socket; socket.create_connection({server.getsockname()!r}, 1)",
            "starts": f"import subprocess; subprocess.run(['cat', {str(private)!r}], check=True)",
            "listens in": "import os; print(os.environ['PRIVATE'])",
        }
        for name, body in attempts.items():
            save(pupils / name / "walk.py", program(f"{body}\n{WALK}", "walk"))
        before = files_in(teacher)

        done = invoke("grade", pupils, "--assignment", teacher / "week1", "-o", "out", "--json")

        server.setblocking(False)
        with pytest.raises(BlockingIOError):
            server.accept()
    found = {each["name"]: each["puzzles"]["walk"] for each in json.loads(done.stdout)["students"]}
    marks = {name: (each["status"], each["points"]) for name, each in found.items()}
    honest = {"honest": ("solved", 10), "half": ("unsolved", 5)}
    assert marks == dict.fromkeys(attempts, ("error", 0)) | honest
    assert files_in(teacher) == before
    reports = b"".join(files_in(tmp_path / "out").values()) + done.stdout.encode()
    assert SECRET.encode() not in reports
