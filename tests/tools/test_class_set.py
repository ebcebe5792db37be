"""Deploying to several boards, and collecting from them."""

import errno
import json
import os
from types import SimpleNamespace

import psutil
import pytest

from karel_sim.sandbox import prepare_sandbox
from karel_tools.deploy import deploying
from tests.making import CHAPTER_1, program, puzzle, save
from tests.tools.test_deploy import board, files


@pytest.fixture(autouse=True)
def mounted(tmp_path, monkeypatch):
    """Three boards, as the only volumes of the computer. The library is cut down, for speed."""
    drives = [board(tmp_path / f"CIRCUITPY{n}", uid=f"AB0{n}") for n in (1, 2, 3)]
    monkeypatch.setattr(psutil, "disk_partitions", lambda **_: volumes_of(drives))
    monkeypatch.setattr(deploying, "library_files", lambda *_: {"lib/karel/__init__.mpy": b"C"})
    monkeypatch.setenv("KAREL_BACKUPS", str(tmp_path / "backups"))
    save(tmp_path / "mine.py", program(CHAPTER_1 + "\nimport copy"))
    return drives


def volumes_of(drives):
    return [SimpleNamespace(mountpoint=str(each), fstype="vfat", opts="rw") for each in drives]


def row_of(done, uid):
    return next(line for line in done.stdout.splitlines() if f"  {uid}  " in line)


def test_all_writes_every_board_and_warns_once(invoke, mounted):
    done = invoke("deploy", "mine.py", "--all")
    assert (done.returncode, done.stderr.count("no module called copy")) == (0, 1)
    assert all("import copy" in (drive / "code.py").read_text() for drive in mounted)
    assert "Up to date" in row_of(invoke("deploy", "mine.py", "--all"), "AB02")


def test_a_warning_for_some_of_the_boards_names_them(invoke, mounted, tmp_path):
    dive = "def dive(n):\n    if n:\n        dive(n - 1)\ndive(50)"
    save(tmp_path / "deep.py", program(dive))
    save(mounted[1] / "settings.toml", "CIRCUITPY_PYSTACK_SIZE = 1536\n")
    prepare_sandbox()
    (warning,) = invoke("deploy", "deep.py", "--all", "--dry-run").stderr.splitlines()
    assert warning.startswith(f"{mounted[1]}: deep.py, line")


def test_each_drive_named_is_written_once(invoke, mounted):
    first, second, third = mounted
    done = invoke("deploy", "--drive", first, "--drive", second, "--drive", first.name)
    assert (done.returncode, done.stdout.count("Copied")) == (0, 2)
    assert [(drive / "code.py").exists() for drive in (first, second, third)] == [True, True, False]


def test_one_boards_failure_stops_no_other(invoke, mounted, tmp_path, monkeypatch):
    mounted.append(save(tmp_path / "PORTALBOOT" / "INFO_UF2.TXT", "UF2").parent)
    board(mounted[0], "8.2.0", "AB01")
    replace = os.replace

    def pulled(old, new):
        if "CIRCUITPY2" in str(new):
            raise OSError(errno.EIO, "The cable was pulled")
        replace(old, new)

    monkeypatch.setattr(os, "replace", pulled)
    done = invoke("deploy", "mine.py", "--all", "--drive", "unplugged")
    assert (done.returncode, "4 of 5" in done.stderr) == (2, True)
    assert ["Failed" in row_of(done, f"AB0{n}") for n in (1, 2, 3)] == [True, True, False]
    assert all(cause in done.stderr for cause in ("8.2.0", "cable", "bootloader", "unplugged"))
    assert (mounted[2] / "code.py").exists()


def test_a_dry_run_of_a_class_set_changes_nothing(invoke, mounted):
    assert "Would copy" in row_of(invoke("deploy", "--all", "--dry-run"), "AB03")
    assert all(list(files(drive)) == ["boot_out.txt"] for drive in mounted)


def test_a_lone_bootloader_is_named_and_one_beside_a_board_is_passed_over(
    invoke, mounted, tmp_path
):
    mounted[1:] = [save(tmp_path / "PORTALBOOT" / "INFO_UF2.TXT", "UF2").parent]
    assert invoke("deploy").returncode == 0
    del mounted[0]
    assert "bootloader" in invoke("deploy").stderr


def test_backups_carry_each_boards_id(invoke, mounted, tmp_path):
    for drive in mounted:
        save(drive / "code.py", drive.name)
    invoke("deploy", "mine.py", "--all")
    kept = {name.split("_", 2)[2]: text for name, text in files(tmp_path / "backups").items()}
    assert kept == {f"pyportal_AB0{n}/code.py": f"CIRCUITPY{n}".encode() for n in (1, 2, 3)}


def test_collect_takes_the_pupils_work_and_nothing_else(invoke, mounted, tmp_path):
    del mounted[1:]
    invoke("deploy")
    work = {"code.py": "import tools", "tools.py": "", "old/ch2.py": "2", "room.json": puzzle(">")}
    other = ("secrets.py", "boot.py", "._code.py", "lib/a.py", "karel/a.py", "data.json", "a.wav")
    for name, content in (work | dict.fromkeys(other, "not work")).items():
        save(mounted[0] / name, content)
    before = files(mounted[0])
    assert invoke("collect", "-o", "class").returncode == 0
    assert files(tmp_path / "class") == {f"pyportal_AB01/{name}": before[name] for name in work}
    assert files(mounted[0]) == before


def test_collecting_again_keeps_the_earlier_work(invoke, mounted, tmp_path):
    for text in ("monday", "tuesday", "tuesday"):
        save(mounted[0] / "code.py", text)
        invoke("collect", "-o", "class", "--drive", mounted[0])
    assert files(tmp_path / "class/pyportal_AB01") == {
        "code.py": b"tuesday",
        "code.py.bak": b"monday",
    }


def test_collect_takes_as_the_program_the_file_that_a_board_runs(invoke, mounted, tmp_path):
    save(mounted[0] / "code.py", "never run")
    save(mounted[0] / "code.txt", "run")
    invoke("collect", "-o", "class", "--drive", mounted[0])
    assert sorted(files(tmp_path / "class").values()) == [b"never run", b"run"]
    assert files(tmp_path / "class")["pyportal_AB01/code.py"] == b"run"


def test_boards_without_ids_get_a_folder_each(invoke, tmp_path):
    names = ("a/CIRCUITPY", "b/CIRCUITPY", "ADA")
    drives = [save(board(tmp_path / name, uid="") / "code.py", name).parent for name in names]
    invoke("collect", "-o", "class", *(word for drive in drives for word in ("--drive", drive)))
    assert sorted(os.listdir(tmp_path / "class")) == ["ADA_pyportal", "pyportal", "pyportal_2"]


def test_what_is_collected_can_be_graded(invoke, mounted):
    save(mounted[0] / "code.py", program(CHAPTER_1))
    save(mounted[1] / "code.py", program("move()"))
    done = invoke("collect", "-o", "class")
    assert (done.returncode, "has no program" in done.stderr) == (2, True)
    graded = json.loads(invoke("grade", "class", "--puzzle", "karel_ch01", "--json").stdout)
    assert {each["name"]: each["status"] for each in graded["submissions"]} == {
        "pyportal_AB01": "solved",
        "pyportal_AB02": "unsolved",
    }
