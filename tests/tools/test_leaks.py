"""A secret in every place of a teacher's folder, and every way out to pupils."""

import base64
import html
import io
import json
import re
import shutil
import zipfile
import zlib
from contextlib import suppress

import pytest

from karel.engine.errors import InputError
from karel.loader import KEYS, load_puzzle
from karel_sim.formats import for_pupils
from karel_tools.course import chapters
from tests.making import program, puzzle, save, scene

WALK = "while front_is_clear(): move()"
WORD = "zanzibar"
# No other world has that bag, or is 23 corners wide.
SECRET = re.compile(rb'zanzibar|\b9173\b(?<![.\d]9173)|"width": ?23\b|(?:5,\s*){22}5\s*\]')


def street(width, **more):
    return puzzle(">" + "." * (width - 1), "." * (width - 1) + ">", **more)


def with_secrets(part):
    """With an unknown key in each object that has keys of its own."""
    if isinstance(part, list):
        return list(map(with_secrets, part))
    if isinstance(part, dict):
        return {key: with_secrets(value) for key, value in part.items()} | {"solution": WORD}
    return part


@pytest.fixture
def teacher(tmp_path):
    folder = tmp_path / "week1"
    hidden = street(23, hidden=True)
    hidden["input"]["karel"]["bag"] = 9173
    texts = {key: {"en": "Walk"} for key in ("title", "task", "lesson")}
    data = street(3, more_worlds=[hidden, street(5)], hints=[{"en": "Look."}], **texts)
    data |= {"rules": {"max_actions": 99}, "challenge": {"use": ["while"]}, "theme": "walk.py"}
    save(folder / "walk.json", with_secrets(data) | {"$schema": f"/home/{WORD}/schema.json"})
    for name in ("walk.py", "solutions/walk.py", "walk.py.bak", ".walk.py"):
        save(folder / name, program(f"{WALK}  # {WORD}", "walk"))
    for name in ("notes.txt", "README.md", "walk.json.bak", "old/walk.json", "marks.csv"):
        save(folder / name, f"The answer is {WORD}.")
    world = "Dimension: (2, 1)\nKarel: ({}, 1); east\nBeeperBag: 1\n# " + WORD + "\n"
    save(folder / "step.w", world.format(1))
    save(folder / "step_end.w", world.format(2))
    return folder


def layers(data):
    """The bytes, and all that is packed in them: zipped, compressed, escaped or in base 64."""
    if data.startswith(b"\0asm") or (data.startswith(b"PK") and b"encodings/aliases.py" in data):
        return  # The browser's Python and its library, which are slow to search.
    inner = []
    if data.startswith(b"PK"):
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            names = [name for name in archive.namelist() if not name.startswith("chardet/")]
            inner = [archive.read(name) for name in names]
    elif b"srcdoc=" in data:
        yield data
        pages = re.findall('srcdoc="([^"]*)"', data.decode())
        inner = [html.unescape(page).encode() for page in pages]
    else:
        yield re.sub(rb"[A-Za-z0-9+/]{60,}", b"", data)
        for window in (15 + 32, -15):
            with suppress(zlib.error):
                inner.append(zlib.decompress(data, window))
        for run in re.findall(rb"[A-Za-z0-9+/]{60,}", data):
            inner.append(base64.b64decode(run + b"===" if len(run) % 4 != 1 else run[:-1]))
    for each in inner:
        yield from layers(each)


def secrets_in(path):
    files = [path] if path.is_file() else [each for each in path.rglob("*") if each.is_file()]
    assert files, path
    texts = ((file, layer) for file in files for layer in layers(file.read_bytes()))
    found = ((file, SECRET.search(text)) for file, text in texts if b"\0" not in text)
    return {file.name: match[0][:40] for file, match in found if match}


# Each command, and what of its output goes to pupils.
WAYS_OUT = {
    "handout week1 -o out": "out",
    "handout week1 --ci -o out.zip": "out.zip",
    "web week1 -o out": "out",
    "web week1/walk.json -o out.html": "out.html",
    "bundle code.py --source -o out.zip": "out.zip",
    "deploy code.py --source --drive drive": "drive",
    "start week1/walk.json out": "out",
    "lesson week1 -o out.html": "out.html",
    "debug code.py -o out.html": "out.html",
    "grade class --assignment week1 -o out": "out/feedback out/gradescope",
    "grade class --puzzle week1/walk.json -o out": "out/feedback out/gradescope",
}


@pytest.fixture
def give(invoke, tmp_path, teacher, monkeypatch):
    save(tmp_path / "code.py", program(WALK, "week1/walk.json"))
    save(tmp_path / "drive" / "boot_out.txt", "Adafruit CircuitPython 10.0.0\nBoard ID:pyportal\n")
    answers = {
        "short": "for _ in range(9):\n    if front_is_clear(): move()",
        "teller": "n = 0\nwhile front_is_clear():\n    move()\n    n += 1\n"
        "if n > 9: print('zanzi' + 'bar'); raise ValueError('zanzi' + 'bar')",
    }
    for pupil, body in answers.items():
        save(tmp_path / "class" / pupil / "walk.py", program(body, "walk"))

    def run(command):
        if command.startswith("web"):
            if not shutil.which("npm"):
                pytest.skip("needs npm")
            monkeypatch.delenv("KAREL_CACHE", raising=False)  # Where its packages are.
        return invoke(*command.split())

    return run


@pytest.mark.parametrize("command", WAYS_OUT)
def test_no_secret_goes_to_pupils(give, tmp_path, command):
    done = give(command)
    assert done.returncode == 0, done.stderr
    for name in WAYS_OUT[command].split():
        assert secrets_in(tmp_path / name) == {}


def test_the_search_finds_what_is_the_teachers(give, teacher, tmp_path):
    assert secrets_in(teacher).keys() == {each.name for each in teacher.rglob("*.*")}
    assert "--with-hidden" in give("debug code.py -o out.html").stdout
    give("debug code.py --with-hidden -o out.html")
    assert secrets_in(tmp_path / "out.html")
    assert secrets_in(tmp_path / shutil.make_archive("all", "zip", teacher))


@pytest.mark.parametrize("command", WAYS_OUT)
def test_a_world_that_is_nearly_hidden_stops_every_way_out(give, teacher, tmp_path, command):
    save(teacher / "walk.json", street(3, more_worlds=[street(23, Hidden=True)]))
    done = give(command)
    assert done.returncode == 2 and '"Hidden" does not hide' in done.stderr
    assert not list(tmp_path.glob("out*")) and len(list((tmp_path / "drive").iterdir())) == 1


@pytest.mark.parametrize(
    "world",
    [
        *(street(2) | {key: True} for key in ("HIDDEN", "hiden", "hide", "isHidden", "oculto")),
        street(2) | {"hidden ": "yes"},
        street(2) | {"visible": False},
        puzzle(scene(">.", hidden=True), ".>"),
        puzzle(">.", scene(".>", secret=True)),
    ],
)
def test_any_attempt_to_hide_is_refused(world):
    for data in (street(3, more_worlds=[world]), world):
        with pytest.raises(InputError, match="hidden"):
            for_pupils(data)


def test_pupils_get_every_known_key_and_the_same_numbers():
    data = street(3, more_worlds=[street(4, hidden=True), street(5, hidden=False)], coach=False)
    before = json.dumps(data)
    whole, theirs = load_puzzle(data), load_puzzle(for_pupils(data))
    assert [start.layout.width for start in whole.starts] == [3, 5, 4]
    assert [start.layout.width for start in theirs.starts] == [3, 5]
    assert (whole.hidden_count, theirs.hidden_count, theirs.coach) == (1, 1, False)
    assert for_pupils(for_pupils(data)) == for_pupils(data) and json.dumps(data) == before
    for chapter in chapters():
        data = json.loads(chapter.path.read_bytes())
        assert for_pupils(data) == {key: data[key] for key in data if key in KEYS}


@pytest.mark.parametrize("command", ["handout", "web"])
def test_a_folder_with_the_teachers_files_is_not_made_one_to_share(give, tmp_path, command):
    save(tmp_path / "solved" / "a.py", program(WALK, "walk"))
    shutil.copytree(tmp_path / "week1", tmp_path / "copy", ignore=shutil.ignore_patterns("*.py*"))
    before = set(tmp_path.rglob("*"))
    for folder in ("week1", ".", "week1/solutions", "solved", "copy"):
        done = give(f"{command} week1 -o {folder}")
        assert done.returncode == 2 and "hidden worlds" in done.stderr, folder
    assert set(tmp_path.rglob("*")) == before
