"""The coach, on model-written wrong programs that were written before its search."""

import tempfile
import time
from pathlib import Path
from statistics import median

from karel_sim import core, run_program
from karel_sim.source import Program
from tests.benchmarks.figures import Figure, best_seconds
from tests.benchmarks.processes import compile_sources, karel
from tests.coach.wrong_programs import wrong_programs
from tests.making import CHAPTER_1, program, save


def measure():
    compile_sources()
    study, seconds = core.hint_study, []

    def timed(rerun):
        start = time.perf_counter()
        finding = study(rerun)
        seconds.append(time.perf_counter() - start)
        return finding

    core.hint_study = timed
    texts = wrong_programs().values()
    runs = (
        run_program(Program("code.py", text), apart=False, timeout=0.5, hint=True) for text in texts
    )
    found = sum(bool(result.hint.program) for result in runs)
    detail = f"{found} of {len(texts)}"
    yield Figure(
        "Wrong programs that get a hint", 100 * found / len(texts), "%", detail, at_least=85
    )
    with tempfile.TemporaryDirectory() as folder:
        file = save(Path(folder, "code.py"), program(CHAPTER_1))
        (whole,) = best_seconds(lambda: karel("run", file, "--json"))
    middle = median(seconds)
    detail = f"{middle * 1000:.0f} ms against {whole * 1000:.0f} ms"
    detail += f"; the longest took {max(seconds):.1f} s"
    yield Figure(
        "The median search, over a whole `karel run`", middle / whole, "times", detail, at_most=3
    )
