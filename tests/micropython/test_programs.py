"""Whole programs end on MicroPython as they do on CPython."""

import pytest

from karel.messages import say
from karel_sim.board.names import NO_DISPLAY
from karel_sim.data import CHAPTERS, FIRMWARE
from tests.micropython import machines
from tests.micropython.drives import load, room

SOLUTIONS = sorted((CHAPTERS / "solutions").glob("*.py"))
MAIN = "def main():\n    move()\n    move()\n"
GUARD = "if __name__ == '__main__':\n    "
STYLES = {
    "ours": f"from karel import *\n{MAIN}run(main, 'room')",
    "guide": "from karel.circuitpythonkarel import *\n"
    f"data = load_state_file('room.json')\n{MAIN}main()\n"
    "print(world.check_goal_state(data))\nwhile True:\n    pass\n",
    "stanford": f"from stanfordkarel import *\n{MAIN}{GUARD}run_karel_program('room')",
    "code in place": f"from karel.stanfordkarel import *\n{MAIN}{GUARD}run_karel_program()",
    "task": f"from karel.stanfordkarel import *\n{MAIN}{GUARD}execute_karel_task(main)",
}


def boot_both(machine, drive, board="pyportal"):
    boot = machine.boot(drive, board)
    assert boot == machines.CPython().boot(drive, board)
    return boot


@pytest.mark.parametrize("solution", SOLUTIONS, ids=lambda path: path.stem)
def test_every_bundled_solution_fits_a_boards_stack_and_solves(solution, drive):
    load(drive, solution.read_text(encoding="utf-8"))
    verdicts = boot_both(machines.wasm(), drive).output.splitlines()
    assert say("ending.solved") in verdicts[-1]


@pytest.mark.parametrize("style", STYLES)
def test_each_style_runs(machine, drive, style):
    load(drive, STYLES[style], room=room(4, 4))
    (drive / "karel_world.txt").write_text("room", encoding="utf-8")
    assert say("ending.solved") in boot_both(machine, drive).output


def test_a_rule_broken_before_a_reload_stays_broken(machine, drive):
    rehearsal = "def twice():\n    facing_west()\n    open_puzzle('room')\n    main()\n"
    strict = room(4, 4) | {"rules": {"forbid": ["facing_west"]}}
    load(drive, f"from karel import *\n{MAIN}{rehearsal}run(twice, 'room')", room=strict)
    assert "forbids facing_west()" in boot_both(machine, drive).output


def test_a_board_with_no_display_prints_the_world(machine, drive):
    load(drive, STYLES["ours"], room=room(4, 4))
    assert len(boot_both(machine, drive, NO_DISPLAY).output.splitlines()) > 4


def test_a_star_import_gives_only_karels_names(machine, tmp_path, drive):
    names = "sorted(name for name in dir() if name[0] != '_')"
    step = f"from karel import *\n__import__('probe').emit('names', {names})"
    found, wanted = (one.run(drive, [step]).found["names"] for one in (machine, machines.CPython()))
    assert {"move", "run"} <= set(found) <= set(wanted)


@pytest.mark.parametrize(
    ("line", "words"),
    [("turn_left(); turn_left(); move()", "wall"), ("mvoe()", "move"), ("1 // 0", "Zero")],
)
def test_an_error_is_explained_with_its_line(machine, drive, line, words):
    load(drive, f"from karel import *\ndef main():\n    {line}\nrun(main, 'room')", room=room(4, 4))
    output = machine.boot(drive).output
    assert "Line 3" in output
    assert words in output
    assert "Traceback" not in output


def test_an_uncaught_error_carries_the_beginners_sentence(machine, drive):
    program = "import karel.circuitpythonkarel as k\nk.load_state_file('room')\nk.pick_beeper()"
    load(drive, program, room=room(4, 4))
    output = machine.boot(drive).output
    assert "Traceback" in output
    assert say("error.no_beeper_hint") in output


@pytest.mark.parametrize("step", ["pass", "turn_left()", "put_beeper()"])
def test_an_exhausted_stack_is_explained(drive, step):
    program = f"from karel import *\ndef main():\n    {step}\n    main()\nrun(main, 'room')"
    output = machines.wasm().boot(load(drive, program, room=room(4, 4))).output
    assert say("error.stack") in output
    assert say("error.stack_hint") in output
    assert "Traceback" not in output


@pytest.mark.parametrize("where", ["local", "global"])
def test_a_full_heap_is_explained(drive, where):
    program = f"""from karel import *
def main():
    {"global hoard" if where == "global" else "pass"}
    hoard = []
    while True:
        hoard.append(bytearray(40))
run(main, 'room')
"""
    output = (
        machines.native(heap=400_000).boot(load(drive, program, room=room(4, 4)), after=()).output
    )
    assert say("error.memory") in output
    assert "Line 6" in output
    assert "Traceback" not in output


def test_a_compiled_library_blames_the_programs_line(machine, compiled_drive):
    load(compiled_drive, STYLES["ours"].replace("move()", "pick_beeper()"), room=room(4, 4))
    assert "\nLine 3: Karel found no beeper" in machine.boot(compiled_drive).output


def test_a_traceback_in_the_language_of_the_build_still_gives_the_line(drive):
    text = 'Traceback (última llamada):\n  Archivo "code.py", línea 7, en main\n'
    spanish = f"__import__('traceback').format_exception = lambda error: [{text!r}]"
    steps = [spanish, STYLES["ours"].replace("move()", "1 // 0")]
    assert "Line 7: " in machines.native().run(load(drive, "", room=room(4, 4)), steps).output


def test_the_firmware_avoids_the_call_that_circuitpython_9_warns_of():
    """MicroPython takes sys.print_exception without a word, so no boot here would show it."""
    sources = {path.name: path.read_text(encoding="utf-8") for path in FIRMWARE.rglob("*.py")}
    assert "format_exception" in sources["failures.py"]
    assert [name for name, text in sources.items() if "print_exception" in text] == []
