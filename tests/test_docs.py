"""The commands and examples in the docs work, and their links lead somewhere."""

import os
import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

from art.chapter_table import chapter_table
from karel.device.profiles import PROFILES
from karel.engine.vocabulary import COMMANDS, SENSORS
from karel_tools import cli
from tests.making import save

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
BLOCK = re.compile(r"(?:<!-- file: (\S+) -->\n)?```(\w+)\n(.*?)```", re.DOTALL)
# What needs a board, a server or another service. Their own tests run those commands.
NOT_RUN = ("console",)


def text_of(name):
    return (ROOT / "docs" / name).read_text(encoding="utf-8")


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_examples_run(page, invoke, tmp_path):
    shown = ""
    for name, kind, body in BLOCK.findall(page.read_text(encoding="utf-8")):
        if name:
            save(tmp_path / name, body)
        elif kind == "text":
            assert body in shown
        elif kind == "pycon":
            type_at_prompt(body, tmp_path)
        elif kind not in NOT_RUN:
            assert kind == "sh", "an example needs a file name, so that it is run"
            shown = "".join(run_line(line, invoke, tmp_path) for line in body.strip().split("\n"))


def type_at_prompt(session, folder):
    typed = [line[4:] for line in session.splitlines(keepends=True) if line.startswith(">>> ")]
    env = {**os.environ, "SDL_VIDEODRIVER": "dummy"}
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
    done = subprocess.run(
        [sys.executable, "-i"], input="".join(typed), cwd=folder, env=env, **pipes
    )
    for line in session.splitlines():
        assert line.startswith(">>> ") or line in done.stdout


def run_line(line, invoke, folder):
    program, *words = shlex.split(line, comments=True)
    if program == "make":
        assert f"\n{words[0]}:" in (ROOT / "Makefile").read_text(encoding="utf-8")
    elif program == "pytest":
        subprocess.run([sys.executable, "-P", "-m", "pytest", *words], cwd=folder, check=True)
    elif program == "karel" and (
        words[0] in ("edit", "console") or words == ["web"] or "--watch" in words
    ):
        # These never end. Their own tests run them.
        cli.karel.get_command(None, words[0]).make_context(words[0], words[1:])
    elif program == "karel":
        (folder / "drive").mkdir(exist_ok=True)
        done = invoke(*words, *["--drive", "drive"] * (words[0] == "deploy"))
        assert done.returncode == ("Not solved yet" in line), (line, done.stdout, done.stderr)
        return done.stdout
    return ""


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_links_lead_somewhere(page):
    for path, anchor in re.findall(r"\]\(([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8")):
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text(encoding="utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w-]", "", h.lower().replace(" ", "-")) for h in headings]


def test_every_command_sensor_board_and_chapter_is_documented():
    assert all(f"`{name}(" in text_of("programs.md") for name in COMMANDS + SENSORS)
    assert all(f"`{board}`" in text_of("boards.md") for board in PROFILES)
    assert text_of("students.md").endswith(chapter_table()), "run `make pictures`"
