import errno
import json
import os
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path
from types import SimpleNamespace

import psutil
import pytest

from karel.device.drive import read_puzzle
from karel_sim.data import FIRMWARE, LIBRARY
from karel_sim.formats import open_puzzle
from karel_sim.source import Program
from karel_tools.course import chapters
from karel_tools.deploy import (
    DriveFiles,
    ProgramCopy,
    copying,
    deploying,
    library,
    plan,
    plan_deploy,
)
from tests.making import CHAPTER_1, guide_program, program, puzzle, save

BANNER = (
    "Adafruit CircuitPython {} on 2025-01-01; PyPortal with samd51\r\n"
    "Board ID:pyportal\r\nUID:{}\r\n"
)
HALLOWING = "Adafruit CircuitPython 9.2.9 on 2025-01-01; HalloWing M0 Express with samd21g18"
STACK = b"CIRCUITPY_PYSTACK_SIZE = 4096\r\n"
WIFI = b'CIRCUITPY_WIFI_PASSWORD = "secret"\r\n'


def board(folder, version="9.2.9", uid="A1B2"):
    return save(folder / "boot_out.txt", BANNER.format(version, uid)).parent


def files(folder):
    return {
        p.relative_to(folder).as_posix(): p.read_bytes() for p in folder.rglob("*") if p.is_file()
    }


@pytest.fixture
def drive(tmp_path):
    save(tmp_path / "mine.py", program(CHAPTER_1))
    return board(tmp_path / "My Drives" / "CIRCUITPY")


@pytest.fixture
def backups(tmp_path, monkeypatch):
    monkeypatch.setenv("KAREL_BACKUPS", str(tmp_path / "backups"))
    return lambda: set(files(tmp_path / "backups").values())


@pytest.fixture
def deploy(invoke, drive):
    return lambda *more: invoke("deploy", "mine.py", "--drive", drive, *more)


def test_what_goes_on_the_drive(deploy, drive, tmp_path):
    save(tmp_path / "helper.py", "x = 'é'\r\n".encode("utf-16"))
    save(tmp_path / "room.w", "Dimension: (2, 2)\n")
    save(tmp_path / "mine.py", ("import helper\n" + program("move()", "room")).encode("utf-8-sig"))
    assert deploy().returncode == 0
    there = files(drive)
    assert there["code.py"].startswith(b"import helper\n")
    assert there["helper.py"] == "x = 'é'\n".encode()
    assert {"room.json", "lib/adafruit_touchscreen.mpy", "chapters/karel_ch01.json"} <= set(there)
    assert not [name for name in there if "solutions" in name or name.endswith(".pyc")]


def test_only_changed_files_are_written_and_the_program_is_last(
    deploy, drive, tmp_path, monkeypatch
):
    written, replace = [], os.replace

    def note(old, new):
        if drive in Path(new).parents:
            written.append(Path(new).name)
        replace(old, new)

    monkeypatch.setattr(os, "replace", note)
    deploy()
    assert written[-1] == "code.py"
    written.clear()
    assert "up to date" in deploy().stdout
    assert not written
    save(tmp_path / "mine.py", program("move()"))
    deploy()
    assert [name for name in written if name.endswith(".py")] == ["code.py"]


def test_a_program_is_kept_whoever_put_it_there(deploy, invoke, drive, backups, tmp_path):
    invoke("deploy", "--drive", drive)
    save(tmp_path / "helper.py", "# Ana's")
    anas = save(tmp_path / "mine.py", "import helper\n" + program("move()")).read_bytes()
    deploy()
    assert not backups()  # The menu is nobody's work.
    save(tmp_path / "helper.py", "# Ben's")
    save(tmp_path / "mine.py", "import helper\n" + program("turn_left()"))
    assert str(tmp_path / "backups") in deploy().stdout
    save(drive / "code.py", "# edited on the board")
    deploy()
    assert backups() == {anas, b"# Ana's", b"# edited on the board"}


def test_a_board_given_no_program_gets_the_menu_and_every_starter(invoke, drive, tmp_path):
    save(drive / "code.py", 'print("Hello World!")\n')
    save(drive / "settings.toml", 'KAREL_LANG = "es"')
    save(drive / "starters/ch03_stairs.py", "# someone's own")
    invoke("deploy", "--drive", drive)
    there = files(drive)
    assert there["code.py"] == there["starters/menu.py"] == (FIRMWARE / "code.py").read_bytes()
    assert all(f"starters/{chapter.file_name}" in there for chapter in chapters())
    assert there["starters/ch03_stairs.py"] == b"# someone's own"
    assert sum(-(-len(content) // 1024) for content in there.values()) <= 650
    assert invoke("deploy", "--drive", drive).stdout.endswith("is up to date.\n")
    assert "keeps its own" not in invoke("deploy", "--drive", drive).stdout
    invoke("start", "9a", "--lang", "es")
    assert there["starters/ch09a_endless.py"] == (tmp_path / "code.py").read_bytes()


def test_a_teachers_puzzles_go_with_no_program(invoke, drive, backups, tmp_path):
    start = {"karel": {"x": 0, "y": 0, "direction": "east"}, "world": [[5, 5]]}
    world = {"input": start, "goal": {"karel": {"x": 1, "y": 0}}}
    shown = world | {"lesson": "Take a step."}
    secret = {"more_worlds": [world | {"hidden": True}], "solution": "move()"}
    save(tmp_path / "week1/step.json", json.dumps(shown | secret))
    save(tmp_path / "week1/answer.py", program("move()", "step"))
    save(tmp_path / "room.w", "Dimension: (2, 2)\n")
    save(drive / "code.py", "# Ana's")
    assert "--puzzles" in invoke("deploy", "week1", "--drive", drive).stderr
    both = ("--puzzles", "week1", "--puzzles", "room.w")
    assert "--menu" in invoke("deploy", "--drive", drive, *both).stdout
    there = files(drive)
    assert json.loads(there["step.json"]) == shown
    assert "room.json" in there and "answer.py" not in there and there["code.py"] == b"# Ana's"
    invoke("deploy", "--drive", drive, "--menu")
    assert files(drive)["code.py"] == (FIRMWARE / "code.py").read_bytes()
    assert "step.json" in files(drive) and backups() == {b"# Ana's"}


@pytest.mark.parametrize(
    ("version", "board_id", "buttons", "warning"),
    [
        ("10.3.1", "pyportal", "", ""),
        ("11.0.0-alpha.1", "pyportal", "", "not on this board's 11.0.0-alpha.1"),
        ("10.3.1", "pimoroni_picosystem", "", "no controls"),
        ("10.3.1", "pimoroni_picosystem", "SW_A SW_B", ""),
        ("10.3.1", "pybadge", "D1 D2 D3 D4", "will be ignored"),
        ("9.2.5", "adafruit_fruit_jam", "", "no controls"),
        ("9.2.6", "adafruit_fruit_jam", "", ""),
    ],
)
def test_what_a_boards_owner_is_told(version, board_id, buttons, warning):
    boot = BANNER.format(version, "").replace("pyportal", board_id)
    there = {"boot_out.txt": boot, "settings.toml": f'KAREL_BUTTONS = "{buttons}"'}
    planned = plan_deploy(DriveFiles({name: text.encode() for name, text in there.items()}), {})
    assert [warning in str(each) for each in planned.warnings] == [True] * bool(warning)


def test_settings_keep_their_other_lines(deploy, drive):
    save(drive / "settings.toml", WIFI + b'KAREL_LANG = "en"\r\n')
    deploy("--lang", "ja")
    assert files(drive)["settings.toml"] == WIFI + b'KAREL_LANG = "ja"\r\n' + STACK


def test_adafruits_karel_is_upgraded_and_its_program_still_runs(invoke, drive, backups):
    from tests.micropython import machines

    own = {"code.py": guide_program("move()"), "chapters/karel_ch01.json": puzzle(">.", ".>")}
    for name, content in {
        **own,
        "karel/circuitpythonkarel.py": "old",
        "._code.py": b"\0\5",
    }.items():
        save(drive / name, content)
    before = files(drive)
    assert invoke("deploy", "--drive", drive, "--source").returncode == 0
    assert all(files(drive)[name] == before[name] for name in own)
    assert (b"old" in backups(), (drive / "karel").exists()) == (True, False)
    assert "Goal state reached? True" in machines.CPython().boot(drive).output


@pytest.mark.parametrize(
    ("spoil", "remedy"),
    [
        (lambda drive, patch: board(drive, "8.2.10"), "circuitpython.org"),
        (lambda drive, patch: save(drive / "boot_out.txt", HALLOWING), "only 32 KB"),
        (lambda drive, patch: save(drive / "code.txt", "x"), "Rename it"),
        (lambda drive, patch: save(drive / "code.py.txt", "x"), "Rename it"),
        (lambda drive, patch: patch.setattr(os, "access", lambda *_: False), "read-only"),
        (
            lambda drive, patch: patch.setattr(
                shutil, "disk_usage", lambda _: SimpleNamespace(free=9)
            ),
            "too full",
        ),
    ],
    ids=range(6),
)
def test_an_obstacle_gets_its_remedy_before_anything_is_written(
    deploy, drive, monkeypatch, spoil, remedy
):
    spoil(drive, monkeypatch)
    before = files(drive)
    done = deploy()
    assert (done.returncode, remedy in done.stderr, files(drive)) == (2, True, before)


def test_a_dry_run_changes_nothing(deploy, drive):
    before = files(drive)
    assert ("Would copy code.py" in deploy("--dry-run").stdout, files(drive)) == (True, before)


def test_one_board_is_found_and_two_are_listed(invoke, drive, tmp_path, monkeypatch):
    mounted = []

    def partitions(**_):
        return [SimpleNamespace(mountpoint=str(m), fstype="vfat", opts="rw") for m in mounted]

    monkeypatch.setattr(psutil, "disk_partitions", partitions)
    assert "No board found" in invoke("deploy").stderr
    mounted += [drive, save(tmp_path / "STICK" / "photo.jpg", "").parent]
    assert (invoke("deploy").returncode, (drive / "lib").is_dir()) == (0, True)
    mounted.append(board(tmp_path / "CIRCUITPY1"))
    done = invoke("deploy")
    assert (done.returncode, str(drive) in done.stderr, "CIRCUITPY1" in done.stderr) == (
        2,
        True,
        True,
    )


@pytest.mark.parametrize("fault", ["fsync", "replace"])
def test_each_write_fails_in_turn_and_nothing_is_lost(
    deploy, drive, backups, tmp_path, monkeypatch, fault
):
    """The library is cut down to a few files, since each one costs two deploys."""
    few = {
        "lib/karel/__init__.py": b"new",
        "lib/karel/maze.py": b"new",
        "lib/stanfordkarel.py": b"new",
    }
    monkeypatch.setattr(deploying, "library_files", lambda *_: dict(few))
    monkeypatch.setattr(plan, "chapter_puzzles", lambda: {"karel_ch01.json": b"{}"})
    monkeypatch.setattr(plan, "course_files", lambda _: {})
    save(tmp_path / "helper.py", "new = 1")
    save(tmp_path / "mine.py", "import helper\n" + program(CHAPTER_1))
    for name in ("code.py", "helper.py", "notes.txt", "karel/old.py", "lib/karel/maze.py"):
        save(drive / name, f"# my {name}")
    save(drive / "settings.toml", WIFI)
    original = shutil.copytree(drive, tmp_path / "original")
    before = files(drive)
    deploy("--lang", "es")
    finished = files(drive)
    real, calls = getattr(os, fault), []

    def failing(*arguments):
        calls.append(1)
        if len(calls) == doomed:
            raise OSError(errno.EIO, "The cable was pulled")
        real(*arguments)

    monkeypatch.setattr(copying, "_flush_folder", lambda _: None)
    monkeypatch.setattr(os, "fsync", lambda _: None)
    monkeypatch.setattr(os, fault, failing)
    real = real if fault == "replace" else lambda _: None
    for doomed in range(1, 200):
        for folder in (drive, tmp_path / "backups"):
            shutil.rmtree(folder, ignore_errors=True)
        shutil.copytree(original, drive)
        calls.clear()
        status = deploy("--lang", "es").returncode
        if len(calls) < doomed:
            break
        now = files(drive)
        assert status == 2 or now == finished
        assert all(
            content in (before.get(name), finished.get(name)) for name, content in now.items()
        )
        assert set(before.values()) <= set(now.values()) | backups()
        assert (deploy("--lang", "es").returncode, files(drive)) == (0, finished)
    assert 12 < doomed < 199


def test_a_bundle_is_the_same_tree(deploy, invoke, drive, tmp_path):
    invoke("deploy", "--drive", drive)
    assert invoke("bundle", "-o", "karel.zip").returncode == 0
    with zipfile.ZipFile(tmp_path / "karel.zip") as bundle:
        zipped = {name: bundle.read(name) for name in bundle.namelist() if not name.endswith("/")}
    own = ("boot_out.txt", "settings.toml")  # Dragging one would wipe out a Wi-Fi password.
    assert zipped == {name: content for name, content in files(drive).items() if name not in own}
    assert zipped["lib/karel/maze.mpy"].startswith(b"C\6")
    assert b"typing" not in zipped["lib/karel/play/running.mpy"]
    invoke("bundle", "-o", "karel.zip", "--source")
    with zipfile.ZipFile(tmp_path / "karel.zip") as bundle:
        assert bundle.read("lib/karel/maze.py") == (LIBRARY / "maze.py").read_bytes()


def test_watch_copies_on_each_save(drive, tmp_path):
    command = [
        sys.executable,
        "-u",
        "-m",
        "karel_tools",
        "deploy",
        "mine.py",
        "--drive",
        drive,
        "--watch",
    ]
    with subprocess.Popen(command, cwd=tmp_path, stdout=subprocess.PIPE, text=True) as process:
        try:
            for body in ("move()", "turn_left()"):
                next(line for line in process.stdout if "Ctrl-C" in line)
                copied = (drive / "code.py").read_text()
                save(tmp_path / "draft.tmp", program(body)).replace(tmp_path / "mine.py")
        finally:
            process.kill()
    assert copied == program("move()")


def test_a_main_py_that_is_pushed_aside_is_mentioned(deploy, drive):
    save(drive / "main.py", "print('my clock')")
    assert "now runs code.py instead" in deploy().stdout
    assert files(drive)["main.py"] == b"print('my clock')"


def code_endings(drive):
    return {Path(name).suffix for name in files(drive / "lib")} & {".py", ".mpy"}


@pytest.mark.parametrize(
    ("version", "more", "ending"),
    [
        ("9.2.9", [], ".mpy"),
        ("10.3.1", [], ".mpy"),
        ("10.2.1", ["--source"], ".py"),
        ("9.1.4", [], ".py"),
        ("10.2.0-rc.0", [], ".py"),
        ("11.0.0", [], ".py"),
    ],
)
def test_only_checked_versions_get_compiled_files(deploy, drive, version, more, ending):
    board(drive, version)
    assert (deploy(*more).returncode, code_endings(drive)) == (0, {ending})


def test_going_between_compiled_and_source_leaves_one_kind(deploy, drive, backups):
    for more, ending in (((), ".mpy"), (("--source",), ".py"), ((), ".mpy")):
        deploy(*more)
        assert code_endings(drive) == {ending}
    assert not backups()


def test_without_a_compiler_the_source_goes_and_it_says_so(deploy, drive, monkeypatch):
    monkeypatch.setitem(sys.modules, "mpy_cross", None)  # As on Windows for Arm.
    monkeypatch.setattr(library, "_compile", library._compile.__wrapped__)
    done = deploy()
    assert (done.returncode, "x64" in done.stderr, code_endings(drive)) == (0, True, {".py"})


def test_a_file_that_reads_back_wrong_never_replaces_the_old_one(deploy, drive, monkeypatch):
    deploy()
    save(drive / "code.py", "# on the board")
    fsync = os.fsync

    def worn_out_flash(descriptor):
        for draft in drive.glob(".code.py*"):
            draft.write_bytes(draft.read_bytes().replace(b"move", b"\xff\xff\xff\xff"))
        fsync(descriptor)

    monkeypatch.setattr(os, "fsync", worn_out_flash)
    done = deploy()
    assert (done.returncode, "Could not write" in done.stderr) == (2, True)
    assert (files(drive)["code.py"], list(drive.glob(".*"))) == (b"# on the board", [])


@pytest.mark.parametrize(
    ("before", "after", "size"),
    [
        (WIFI, WIFI + STACK, 4096),
        (b"\xef\xbb\xbf" + WIFI.strip(), WIFI.strip() + b"\n" + STACK.strip() + b"\n", 4096),
        (b"# " + STACK, b"# " + STACK + STACK, 4096),
        (b"[mine]\r\n" + STACK, STACK + b"[mine]\r\n" + STACK, 4096),
        (b" CIRCUITPY_PYSTACK_SIZE=0x2000 # mine", None, 8192),
        (b"CIRCUITPY_PYSTACK_SIZE = big", None, 1536),
    ],
)
def test_the_stack_is_raised_unless_the_owner_has_set_it(before, after, size):
    there = {"settings.toml": before, "boot_out.txt": BANNER.format("9.2.9", "").encode()}
    planned = plan_deploy(DriveFiles(there), {})
    assert (planned.writes.get("settings.toml"), planned.stack_bytes) == (after, size)


@pytest.mark.parametrize(
    ("depth", "settings", "warns"),
    [(50, "", False), (200, "", True), (50, "CIRCUITPY_PYSTACK_SIZE = 1536", True)],
)
def test_recursion_is_judged_by_that_drives_stack(deploy, drive, tmp_path, depth, settings, warns):
    save(
        tmp_path / "mine.py", program(f"def dive(n):\n    return n and dive(n - 1)\ndive({depth})")
    )
    save(drive / "settings.toml", settings)
    assert ("line 4: The recursion" in deploy("--dry-run").stderr) == warns


@pytest.mark.parametrize(("version", "warns"), [("9.2.9", True), ("10.2.1", False)])
def test_warnings_are_for_that_drives_version(deploy, drive, tmp_path, version, warns):
    save(tmp_path / "mine.py", program("print(f'{1}' f'{2}')"))
    board(drive, version)
    assert ("two f-strings" in deploy("--dry-run").stderr) == warns


def test_a_bootloaders_drive_is_refused(invoke, tmp_path):
    boot = save(tmp_path / "PORTALBOOT" / "INFO_UF2.TXT", "UF2 Bootloader v3.16").parent
    done = invoke("deploy", "--drive", boot)
    assert (done.returncode, "reset button" in done.stderr, len(files(boot))) == (2, True, 1)


def test_whatever_would_hide_a_module_of_ours_is_cleared_and_kept(deploy, drive, backups):
    hiding = (
        "adafruit_touchscreen.mpy",
        "lib/adafruit_touchscreen.py",
        "lib/karel/maze.py",
        "lib/karel/engine/world/__init__.py",
    )
    for name in (*hiding, "lib/neopixel.py", "lib/karel/mine.py"):
        save(drive / name, name)
    assert deploy().returncode == 0
    assert set(files(drive)).isdisjoint(hiding)
    assert backups() == set(map(str.encode, hiding))
    assert {"lib/neopixel.py", "lib/karel/mine.py"} <= set(files(drive))
    assert "up to date" in deploy().stdout


@pytest.mark.parametrize("name", ["'hw'", "'h' + 'w'"])
def test_hidden_worlds_and_lessons_stay_on_the_laptop(deploy, invoke, drive, tmp_path, name):
    shown = puzzle(">.", ".>", title="Homework", more_worlds=[puzzle(">..", "..>")])
    worlds = [puzzle(">....", "....>", hidden=True), *shown["more_worlds"]]
    save(tmp_path / "hw.json", shown | {"more_worlds": worlds, "lesson": "Read", "starter": "pass"})
    save(tmp_path / "mine.py", program("move()", "?").replace("'?'", name))
    deploy()
    invoke("bundle", "mine.py", "-o", "b.zip")
    with zipfile.ZipFile(tmp_path / "b.zip") as bundle:
        assert json.loads(bundle.read("hw.json")) == json.loads(files(drive)["hw.json"]) == shown
    chapters = (json.loads(file.read_bytes()) for file in drive.glob("chapters/*.json"))
    assert {"input"} == {key for data in chapters for key in data} & {"input", "lesson", "starter"}


@pytest.mark.parametrize(
    "name",
    [2, "5a", 3, 4, "5x3", "5×3", "week1/q", "week1\\q.json", "gone/flat", "city", "city.kwld"],
)
def test_a_board_finds_the_puzzle_that_the_laptop_does(deploy, drive, tmp_path, monkeypatch, name):
    save(tmp_path / "week1" / "q.json", puzzle(">.."))
    save(tmp_path / "flat.json", puzzle(">..."))
    save(tmp_path / "karel_ch03.json", puzzle(">...."))
    save(tmp_path / "city.kwld", "2-3-east-0\nstreets 4\nbeepers 1 1 2\n")
    save(drive / "chapters" / "karel_ch02.json", puzzle(">"))
    save(drive / "karel_ch04.json", puzzle(">"))
    save(tmp_path / "mine.py", program("move()", name))
    monkeypatch.setattr(deploying, "library_files", lambda *_: {})
    assert deploy("--source").returncode == 0
    wanted = open_puzzle(name, tmp_path).data["input"]
    monkeypatch.chdir(drive)
    assert read_puzzle(str(name))[0]["input"] == wanted


def test_a_bundle_keeps_a_file_in_its_way(invoke, tmp_path):
    save(tmp_path / "b.zip", "my photos")
    assert "b.zip.bak" in invoke("bundle", "-o", "b.zip").stdout
    assert (tmp_path / "b.zip.bak").read_text() == "my photos"


def test_a_drive_and_backups_from_the_first_release_come_through_whole(
    invoke, tmp_path, monkeypatch
):
    """Commit 6ad5898 wrote this zip's files. Only Adafruit's modules were then taken out."""
    from tests.micropython import machines

    with zipfile.ZipFile(Path(__file__).with_name("released_drive.zip")) as released:
        released.extractall(tmp_path)
    drive, backups = tmp_path / "drive", tmp_path / "backups"
    monkeypatch.setenv("KAREL_BACKUPS", str(backups))
    save(drive / "lib/karel/engine/world.py", "# edited")
    save(drive / "lib/karel/controls/._bar.py", b"\0\5")
    before, earlier = files(drive), files(backups)
    assert invoke("deploy", "--drive", drive).returncode == 0
    fresh = board(tmp_path / "fresh")
    invoke("deploy", "--drive", fresh)
    assert set(files(drive / "lib")) == set(files(fresh / "lib"))
    assert all(files(drive)[name] == before[name] for name in ("code.py", "helper.py", "hall.json"))
    assert files(drive)["settings.toml"] == before["settings.toml"] + STACK
    assert earlier.items() <= files(backups).items()
    new = {content for name, content in files(backups).items() if name not in earlier}
    assert new == {b"# edited", before["settings.toml"]}
    invoke("deploy", "--drive", drive, "--source")
    assert "Solved" in machines.CPython().boot(drive).output


def test_the_plan_needs_no_real_drive_and_can_keep_its_backups_there(tmp_path):
    there = {"CODE.PY": b"# mine", "karel_backups/1/code.py": b"# older", "karel/a.py": b"theirs"}
    copy = ProgramCopy(Program(tmp_path / "a.py", program("move()")), DriveFiles(there))
    few = {"lib/karel/__init__.py": b"ours"}
    steps = plan_deploy(DriveFiles(there), few, copy, keep_in="karel_backups").steps
    assert steps[0] == ("write", "karel_backups/2/code.py", b"# mine", "")
    assert ("rename", "karel", b"", "karel_old") in steps
    assert steps[-1] == ("write", "code.py", program("move()").encode(), "")
    again = DriveFiles(there | {"CODE.PY": b"# older"})
    planned = plan_deploy(again, few, copy, keep_in="karel_backups")
    assert not [name for name in planned.writes if name.startswith("karel_backups")]
    assert "karel_backups/1" in str(planned.notes[0])
