"""Boots a drive's files on MicroPython, or on CPython for comparison.

    boot = wasm().boot(drive)
    assert "Solved" in boot.output

A boot is a list of steps. Each is Python source, run at the top level, then garbage is collected.
"""

import io
import json
import os
import shutil
import subprocess
import sys
import tempfile
import tomllib
import traceback
from contextlib import chdir, redirect_stdout, suppress
from dataclasses import dataclass
from pathlib import Path
from types import ModuleType
from unittest import mock

import pytest

from karel.device.host import BoardHost
from karel.play.host import RunAgain
from karel.play.session import session
from karel_sim.board.virtual_board import EMPTY_NVM, VirtualBoard
from tests.micropython import rig
from tests.micropython.probes import probe

DEFAULT_PYSTACK_BYTES = 2048
# Far beyond the longest boot, also on a busy computer.
_HUNG_SECONDS = 1500
STATE = "import probe; probe.emit('state', probe.state())"
SCENE = "import probe, scene; probe.emit('scene', scene.shown())"


@dataclass
class Boot:
    """`output` is the serial console. `found` holds what the steps gave to `probe.emit`."""

    output: str
    found: dict


class Machine:
    def boot(self, drive, board="pyportal", inputs=(), after=(STATE,), nvm=EMPTY_NVM):
        """Run the drive's code.py until it ends or idles, and then the steps in `after`.

        `inputs` are pairs of a time in seconds and a button's number or an (x, y) to touch.
        A name in their place finds the files that are loaded by then.
        """
        return self.run(drive, [rig.program(Path(drive)), *after], board, inputs, nvm)

    def run(self, drive, steps, board="pyportal", inputs=(), nvm=EMPTY_NVM):
        boot = Boot("", {})
        for line in self._run(Path(drive).resolve(), steps, board, inputs, nvm).splitlines(True):
            if line.startswith(probe.MARK):
                boot.found.update([json.loads(line.removeprefix(probe.MARK))])
            else:
                boot.output += line
        return boot


class MicroPython(Machine):
    def _run(self, drive, steps, board, inputs, nvm):
        with tempfile.TemporaryDirectory() as scratch:
            folder = Path(scratch) / "rig"
            rig.write_rig(folder)
            command = self._command(drive, folder, [rig.start_up(board, inputs, nvm), *steps])
            settings = {name: str(value) for name, value in _settings(drive).items()}
            done = subprocess.run(
                command, env=settings, capture_output=True, encoding="utf-8", timeout=_HUNG_SECONDS
            )
        if done.returncode and "MemoryError" not in done.stderr:
            raise RuntimeError(f"The machine stopped:\n{done.stdout}\n{done.stderr[-2000:]}")
        return done.stdout + done.stderr


@dataclass
class Native(MicroPython):
    """64-bit, with a heap that really runs out."""

    executable: str
    heap: int = 16 << 20

    def _command(self, drive, folder, steps):
        for number, step in enumerate(steps):
            (folder / str(number)).mkdir()
            (folder / str(number) / "code.py").write_text(step, encoding="utf-8")
        driver = rig.HERE / "native_driver.py"
        return [
            self.executable,
            "-X",
            f"heapsize={self.heap}",
            driver,
            drive,
            folder,
            str(len(steps)),
        ]


@dataclass
class Wasm(MicroPython):
    """32-bit, with a board's Python stack: the default, or what settings.toml asks for."""

    node: str
    package: str

    def _command(self, drive, folder, steps):
        words = _settings(drive).get("CIRCUITPY_PYSTACK_SIZE", DEFAULT_PYSTACK_BYTES) // 4
        plan = {"drive": str(drive), "rig": str(folder), "steps": steps, "pystack": words}
        file = folder.with_name("plan.json")
        file.write_text(json.dumps(plan), encoding="utf-8")
        return [self.node, rig.HERE / "wasm.mjs", self.package, file]


class CPython(Machine):
    """The same firmware in this process, on a virtual board."""

    def _run(self, drive, steps, board_id, inputs, nvm):
        main = ModuleType("__main__")
        main.__file__ = "code.py"
        names = {"__main__": main, "probe": probe}
        path = [str(drive), str(rig.PROBES), str(drive / "lib"), *sys.path]
        session.reset(BoardHost())
        with (
            VirtualBoard(board_id, on_demand=True) as board,
            mock.patch.dict(sys.modules, names),
            mock.patch.object(sys, "path", path),
            chdir(drive),
            redirect_stdout(io.StringIO()) as output,
        ):
            board.nvm[:] = nvm
            for name in ("stanfordkarel", "karel.stanfordkarel", "karel.circuitpythonkarel"):
                sys.modules.pop(name, None)
            _keep_watch(board, probe.Watch([(round(at * 1000), what) for at, what in inputs]))
            for step in steps:
                try:
                    with suppress(probe.Unplugged, RunAgain, SystemExit):
                        exec(compile(step, "code.py", "exec"), vars(main))
                except Exception:
                    print(traceback.format_exc(), end="")
        return output.getvalue()


def _keep_watch(board, watch):
    def press(control):
        board.buttons.press(control) if isinstance(control, int) else board.touch.tap(*control)

    def tick():
        board.clock.after(0.02, tick)
        watch.tick(round(board.clock.now() * 1000), press)

    board.clock.after(0, tick)


def _settings(drive):
    file = drive / "settings.toml"
    return tomllib.loads(file.read_text(encoding="utf-8")) if file.exists() else {}


def native(**options):
    executable = shutil.which(os.environ.get("KAREL_MICROPYTHON") or "micropython")
    if not executable:
        pytest.skip("needs MicroPython: put `micropython` on the PATH, or in KAREL_MICROPYTHON")
    return Native(executable, **options)


def wasm():
    node, package = shutil.which("node"), os.environ.get("KAREL_MICROPYTHON_WASM", "")
    if not node or not (Path(package) / "micropython.mjs").is_file():
        pytest.skip("needs Node.js, and the 32-bit MicroPython's folder in KAREL_MICROPYTHON_WASM")
    return Wasm(node, str(Path(package).resolve()))
