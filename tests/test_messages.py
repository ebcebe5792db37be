"""Every message exists, and can be formatted, in every language."""

import ast
import re
from pathlib import Path
from string import Formatter

import pytest

from karel.engine.puzzle import in_language
from karel.messages import ENGLISH, FOLDER, Message, languages
from karel_sim.messages import FOLDER as LAPTOP_FOLDER
from tests.making import program, save

ROOT = Path(__file__).parents[1]
SOURCES = [path for top in ("firmware", "sim", "host_tools") for path in (ROOT / top).rglob("*.*")]


def catalogue(lang):
    files = [*Path(FOLDER, lang).glob("*.txt"), *(LAPTOP_FOLDER / lang).glob("*.txt")]
    lines = [(file.stem, line) for file in files for line in file.read_text("utf-8").splitlines()]
    pairs = [f"{topic}.{line}".split(" = ", 1) for topic, line in lines if line and line[0] != "#"]
    assert len(dict(pairs)) == len(pairs)
    return dict(pairs)


def placeholders(text):
    return {name for _, name, _, _ in Formatter().parse(text) if name}


WANTED = {
    code: placeholders(text)
    for code, text in catalogue(ENGLISH).items()
    if not code.endswith(".one")
}


@pytest.mark.parametrize("lang", languages())
def test_every_message_formats_with_the_same_placeholders(lang):
    texts = catalogue(lang)
    assert {code.removesuffix(".one") for code in texts} == set(WANTED)
    for code, names in WANTED.items():
        assert placeholders(texts[code]) == names, code
        assert placeholders(texts.get(f"{code}.one", "")) <= names, code
        for count in (1, 2):
            assert Message(code, **dict.fromkeys(names, "x") | {"count": count}).text(lang)
        if f"{code}.one" in texts:
            assert list(texts).index(f"{code}.one") < list(texts).index(code)


def test_every_code_in_the_source_is_in_the_catalogue_and_gets_its_values():
    for path in (path for path in SOURCES if path.suffix == ".py"):
        for call in ast.walk(ast.parse(path.read_bytes())):
            match call:
                case ast.Call(ast.Name("Message" | "say"), [ast.Constant(code)], keywords):
                    given = {keyword.arg for keyword in keywords}
                    assert None in given or WANTED[code] <= given, (path.name, code)
    for path in (path for path in SOURCES if path.suffix in (".js", ".html")):
        codes = re.findall(r'"((?:app|debug|editor|word|page)\.[a-z_]+)"', path.read_text("utf-8"))
        assert set(codes) <= set(WANTED), path.name


@pytest.mark.parametrize("encoding", ["cp1252", "cp932"])
def test_japanese_survives_any_console(tmp_path, encoding):
    import os
    import subprocess
    import sys

    command = [
        sys.executable,
        "-m",
        "karel_tools",
        "run",
        save(tmp_path / "a.py", program("move()")),
    ]
    env = {**os.environ, "PYTHONIOENCODING": encoding}
    done = subprocess.run([*command, "--lang", "ja"], env=env, capture_output=True)
    assert (done.returncode, done.stderr) == (1, b"")
    assert "カレル" in done.stdout.decode("utf-8")


def test_the_default_language_follows_the_locale(karel, monkeypatch):
    monkeypatch.delenv("KAREL_LANG")
    assert "¡Resuelto!" in karel("demo", env={"LC_ALL": "es_MX.UTF-8", "LANGUAGE": ""}).stdout


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("plain", "plain"),
        ({"de": "a", "en": "b", "es": "c"}, "c"),
        ({"de": "a", "en": "b"}, "b"),
        ({"ja": "b", "de": "a"}, "a"),
        ({}, ""),
    ],
)
def test_a_puzzles_text_falls_back_on_english_and_then_on_any(text, shown):
    assert in_language(text, "es") == shown
