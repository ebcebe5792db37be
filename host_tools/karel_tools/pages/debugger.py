"""The debugger as one HTML file, small enough to mail."""

import base64
import json
import zlib

from karel_sim import Result
from karel_sim.explain import debugger_data
from karel_tools import web
from karel_tools.web.rendering import render

_MOST_BYTES = 5_000_000


def debugger_page(
    result: Result, at_failure: bool = False, with_hidden: bool = False, sheet: bytes | None = None
) -> str:
    """`result` was made with `steps=True`. Its steps are cut short until the page fits."""
    most_steps = None
    while True:
        run = debugger_data(result, with_hidden, most_steps)
        page = _page(result, run, at_failure, sheet)
        size = len(page.encode(errors="replace"))
        longest = max(world["steps"] for world in run["worlds"])
        if size < _MOST_BYTES or not longest:
            return page
        most_steps = int((most_steps or longest) * min(0.7, 0.9 * _MOST_BYTES / size))


def _page(result: Result, run: object, at_failure: bool, sheet: bytes | None) -> str:
    puzzle = result.puzzle
    packed = zlib.compress(json.dumps(run, separators=(",", ":")).encode())
    data = {
        "catalogue": web.catalogue_json(*web.DEBUGGER_TOPICS),
        "theme": web.theme_json(puzzle.theme, puzzle.source, sheet) if puzzle else None,
        "atFailure": at_failure,
        "run": base64.b64encode(packed).decode(),
    }
    return render("pages/debugger.html", program=result.program, data=data)
