"""A program shares its process with our runner, so nothing that comes from there is trusted."""

import json
import signal
import subprocess
import sys

import pytest

from karel_sim import run_program
from karel_sim.judge import report
from tests.making import program, puzzle, save
from tests.waiting import has_ended

HALL = puzzle(">..", "..>")
# The program's own way to the parent, as the runner in its process uses it.
RELAY = "from karel.play.session import session\nrelay = session.host._recording.audience\n"
FINE = {"code": "ending.solved", "values": {}}
posix_only = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")


def sending(tmp_path, *events):
    body = RELAY + "".join(f"relay._send(*{event!r})\n" for event in events)
    return run_program(save(tmp_path / "code.py", program(body)), HALL)


@pytest.mark.parametrize("claim", ["solved", "finished", "unsolved", None, 7])
def test_the_status_that_a_child_claims_is_not_believed(tmp_path, claim):
    result = sending(tmp_path, ["decided", ["Fine", FINE, None, 1, None, claim]])
    assert (result.status, result.passed) == ("error", False)


def test_a_child_that_says_it_is_done_is_judged_by_what_karel_did(tmp_path):
    assert sending(tmp_path, ["decided", None], ["world_ended"]).status == "unsolved"


def test_a_child_cannot_swap_the_puzzle_that_it_was_given(tmp_path):
    assert sending(tmp_path, ["puzzle_loaded", [puzzle(">", ">"), ""], None]).status == "unsolved"


def test_actions_sent_after_the_verdict_are_not_played(tmp_path):
    assert sending(tmp_path, ["decided", None], ["acted", [0, 0]]).status == "unsolved"


@pytest.mark.parametrize(
    "event",
    [
        [],
        ["no such event"],
        ["acted", "not hex"],
        ["acted", [0, "move"]],
        ["acted", [-1]],
        ["printed", 7],
        ["warned", {"code": "no.such_message", "values": {}}],
        ["warned", {"code": "../../secret.key", "values": {}}],
        ["warned", {"code": "goal.place", "values": {}}],
        ["warned", None],
        ["decided", "solved"],
        ["decided", [7, FINE, None, 1, None, "error"]],
        ["decided", ["Odd", FINE, None, "one", None, "error"]],
        ["decided", ["Odd", FINE, 3, 1, None, "error"]],
        ["puzzle_loaded", None, 7],
    ],
    ids=repr,
)
def test_an_event_that_makes_no_sense_is_an_error_of_that_program(tmp_path, event):
    result = sending(tmp_path, event)
    assert (result.status, result.worlds[0].error.type) == ("error", "Crash")
    assert "unreadable" in "".join(line.text for line in report(result))


ODD_ERRORS = {
    "name": "raise type('Kind', (type,), {'__name__': 7})('Odd', (Exception,), {})",
    "text": "raise type('Odd', (Exception,), {'__str__': lambda self: 1 / 0})",
    "no text": "raise type('Odd', (Exception,), {'__str__': lambda self: None})",
    "half a character": "raise ValueError('\\ud800')",
    "huge text": "raise ValueError('long ' * 10**6)",
    "huge name": "raise type('Odd' * 10**6, (Exception,), {})",
    "no Exception": "raise GeneratorExit",
    "no Ctrl-C": "raise KeyboardInterrupt",
    "ours, hollow": "raise FrontIsBlocked.__new__(FrontIsBlocked)",
    "syntax elsewhere": "raise SyntaxError('odd', (__file__, 'x', None, 7))",
}


@pytest.mark.parametrize("kind", ODD_ERRORS)
def test_an_odd_exception_is_a_short_error_that_can_be_written(tmp_path, kind):
    result = run_program(save(tmp_path / "code.py", program(ODD_ERRORS[kind])), HALL, steps=True)
    assert result.status == "error"
    assert len(json.dumps(result.to_json(), ensure_ascii=False).encode()) < 5_000
    assert len("".join(line.text for line in report(result)).encode()) < 5_000


@posix_only
@pytest.mark.usefixtures("both_ways")
@pytest.mark.parametrize("folder", ["José", "日本語 🐢", "back\\x41slash"])
@pytest.mark.parametrize("end", ["os.abort()", "os._exit(0)"])
def test_a_crash_keeps_its_line_in_any_folder(tmp_path, folder, end):
    save(tmp_path / folder / "añadido.py", f"import os\ndef end():\n    {end}\n")
    own = save(tmp_path / folder / "própio.py", program(f"import os\n{end}"))
    borrowed = save(tmp_path / folder / "code.py", program("import añadido\nañadido.end()"))
    assert run_program(own).worlds[0].error.line == 4
    assert run_program(borrowed).worlds[0].error.message.startswith("Line 3 of añadido.py: ")


@posix_only
def test_a_crash_that_leaves_only_a_status_as_on_windows_is_not_taken_for_an_exit(tmp_path):
    file = save(tmp_path / "code.py", program("import posix\nposix._exit(3)"))
    error = run_program(file).worlds[0].error
    assert (error.type, "status 0x3" in error.message) == ("Crash", True)


def test_a_loop_in_the_test_beside_a_program_is_never_blamed(tmp_path):
    save(tmp_path / "pupil.py", program("sum(range(10**13))"))
    caller = """from karel_sim import run_program
for file in ["pupil.py"]:
    print(run_program(file, timeout=0.1).worlds[0].error.line)
"""
    command = [sys.executable, "-P", save(tmp_path / "marks.py", caller)]
    assert subprocess.check_output(command, cwd=tmp_path).strip() == b"3"


STARTS = {
    "in a new session": "subprocess.Popen(SLEEPER, start_new_session=True).pid",
    "by a parent that is gone": "int(subprocess.check_output([sys.executable, '-c', LAUNCHER]))",
}
PREAMBLE = """import os, subprocess, sys
SLEEPER = [sys.executable, "-c", "import time; time.sleep(600)"]
LAUNCHER = f"from subprocess import *; print(Popen({SLEEPER}, stdout=DEVNULL, " \\
    "start_new_session=True).pid)"
"""


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux lets a process adopt orphans")
@pytest.mark.usefixtures("both_ways")
@pytest.mark.parametrize("start", STARTS)
@pytest.mark.parametrize("end", ["pass", "os._exit(0)"])
def test_what_a_program_starts_ends_with_it(tmp_path, start, end):
    body = f"with open({str(tmp_path / 'pid')!r}, 'w') as file: print({STARTS[start]}, file=file)"
    run_program(save(tmp_path / "code.py", PREAMBLE + program(f"{body}\n{end}")), for_board=False)
    assert has_ended(int((tmp_path / "pid").read_text()))


@posix_only
def test_so_it_does_when_the_command_is_told_to_end(tmp_path):
    body = f"print({STARTS['in a new session']}, file=sys.stderr)\nwhile True: pass"
    file = save(tmp_path / "code.py", PREAMBLE + program(body))
    command = [sys.executable, "-m", "karel_tools", "run", file, "--timeout", "600"]
    with subprocess.Popen(command, stderr=subprocess.PIPE) as process:
        pid = int(process.stderr.readline())
        process.send_signal(signal.SIGTERM)
        process.communicate()
    assert has_ended(pid)


@posix_only
@pytest.mark.usefixtures("both_ways")
def test_a_program_that_suspends_itself_meets_its_limit(tmp_path):
    body = "import os, signal\nos.kill(os.getpid(), signal.SIGSTOP)"
    assert run_program(save(tmp_path / "code.py", program(body))).status == "limit"


@pytest.mark.usefixtures("both_ways")
def test_the_worlds_after_a_crash_are_still_played(tmp_path):
    worlds = puzzle(">.", ".>", more_worlds=[puzzle(">", ">"), puzzle(">.", ".>")])
    body = "import os\nif front_is_blocked(): os._exit(0)\nmove()"
    result = run_program(save(tmp_path / "code.py", program(body)), worlds)
    assert [world.status for world in result.worlds] == ["solved", "error", "solved"]
