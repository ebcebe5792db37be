"""What Windows, macOS, other locales and GitHub do differently, as far as any system can show it.

.ci/try_installed.py has what only Windows' own Python can.
"""

import os
import re
import shutil
import stat
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

from karel_tools.deploy import mounts
from karel_tools.deploy.drive_files import BootInfo
from tests.making import CHAPTER_1, program, save

ROOT = Path(__file__).parents[1]
BANNER = "Adafruit CircuitPython 10.0.0 on 2025-01-01; PyPortal\r\n"
# The first major version of each whose action.yml does not ask for Node 20.
ACTIONS = {
    "checkout": 5,
    "setup-python": 6,
    "setup-node": 5,
    "upload-pages-artifact": 5,
    "deploy-pages": 5,
}


@pytest.mark.parametrize(("label", "name"), [("ANA", "ANA_pyportal"), ("CIRCUITPY", "pyportal")])
def test_a_drive_whose_path_has_no_name_is_known_by_its_label(monkeypatch, label, name):
    monkeypatch.setattr(mounts, "_volume_label", lambda root: label)
    assert mounts.Drive(Path(os.sep), BootInfo(board_id="pyportal")).folder_name == name


def test_the_twins_that_macos_adds_to_a_drive_are_taken_off(invoke, tmp_path, monkeypatch):
    drive = save(tmp_path / "drive" / "boot_out.txt", BANNER).parent
    save(drive / "._song.wav", "the owner's")
    replace, mkdir = os.replace, os.mkdir

    def add_twin(path):
        if Path(path).parent.is_relative_to(drive):
            Path(path).with_name("._" + Path(path).name).write_bytes(bytes(4096))

    monkeypatch.setattr(os, "replace", lambda old, new: (replace(old, new), add_twin(new)))
    monkeypatch.setattr(os, "mkdir", lambda path, *more: (mkdir(path, *more), add_twin(path)))
    monkeypatch.setattr(os, "fsync", lambda _: None)
    assert invoke("deploy", "--drive", drive, "--source").returncode == 0
    assert [path.name for path in drive.rglob("._*")] == ["._song.wav"]

    # A drive that twins have filled has room for what replaces their files.
    for path in list(drive.glob("lib/karel/**/*.py")):
        add_twin(save(path, "old"))
    size = sum(path.stat().st_size for path in drive.rglob("._*"))
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=size // 2))
    assert invoke("deploy", "--drive", drive, "--source").returncode == 0
    assert [path.name for path in drive.rglob("._*")] == ["._song.wav"]


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no modes")
def test_no_report_is_drafted_in_a_folder_that_only_its_owner_may_open(
    invoke, tmp_path, monkeypatch
):
    """On Windows a file keeps the rights of the folder that it was made in."""
    save(tmp_path / "class" / "ana.py", program(CHAPTER_1))
    modes, replace = set(), os.replace

    def note_the_folder(old, new):
        if Path(new).resolve().is_relative_to(tmp_path):
            modes.add(stat.S_IMODE(Path(old).parent.stat().st_mode))
        replace(old, new)

    monkeypatch.setattr(os, "replace", note_the_folder)
    assert invoke("grade", "class", "--puzzle", "1", "-o", "out").returncode == 0
    assert modes == {stat.S_IMODE((tmp_path / "class").stat().st_mode)}


@pytest.mark.parametrize(
    "system",
    [{"PYTHONIOENCODING": "cp1252"}, {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONIOENCODING": ""}],
    ids=["a pipe on Windows", "an ASCII locale"],
)
def test_a_pupils_name_may_be_in_any_script(karel, tmp_path, system):
    for name in ("José", "山田"):
        save(tmp_path / "class" / f"{name}.py", program("move()"))
    done = karel("grade", "class", "--puzzle", "1", "-o", "out", env=system)
    assert (done.returncode, "José" in done.stdout, "山田" in done.stdout) == (0, True, True)
    assert {path.stem for path in (tmp_path / "out" / "feedback").iterdir()} == {"José", "山田"}


def test_no_workflow_uses_an_action_for_node_20(invoke, tmp_path):
    save(tmp_path / "week" / "one.json", next((ROOT / "chapters").glob("*ch01*.json")).read_bytes())
    assert invoke("handout", "week", "-o", "repo", "--ci").returncode == 0
    for folder in (ROOT, tmp_path / "repo"):
        text = "".join(path.read_text("utf-8") for path in folder.glob(".github/workflows/*"))
        used = re.findall(r"uses: actions/([\w-]+)@v(\d+)", text)
        assert used
        assert [name for name, version in used if int(version) < ACTIONS[name]] == []
