"""`python -m tests.benchmarks [NAME...]` prints each figure, and fails if a target is missed."""

import sys
from pathlib import Path

from tests.benchmarks.figures import measure_apart


def main(names: list[str]) -> int:
    known = [file.stem.removeprefix("bench_") for file in Path(__file__).parent.glob("bench_*.py")]
    if set(names) - set(known):
        print("The benchmarks are:", ", ".join(sorted(known)), file=sys.stderr)
        return 2
    print("| Figure | Measured | Target | Met | From |\n|---|---|---|---|---|")
    missed = False
    for name in names or sorted(known):
        for figure in measure_apart(name):
            measured = f"{round(figure.value, 2):,g} {figure.unit}"
            met = ("yes" if figure.met else "NO") if figure.target else ""
            cells = (figure.name, measured, figure.target, met, figure.detail)
            print("|", " | ".join(cells), "|", flush=True)
            missed = missed or not figure.met
    return int(missed)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
