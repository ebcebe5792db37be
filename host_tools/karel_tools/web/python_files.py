"""The Python that a site carries, in the parts that its pages fetch when they need them."""

import json
import re
from importlib.util import find_spec
from pathlib import Path

from karel_sim.data import FIRMWARE, LIBRARY
from karel_sim.formats import for_pupils, puzzle_text
from karel_sim.sandbox import sandbox_files
from karel_tools.course import chapters

Files = dict[str, bytes]

# By part, the packages' import names and their distributions.
OTHERS = {
    "library": {"png": "pypng"},
    "opening": {
        "chardet": "chardet",
        "markdown_it": "markdown-it-py",
        "mdurl": "mdurl",
        "pathvalidate": "pathvalidate",
    },
    "desk": {"jinja2": "jinja2", "markupsafe": "markupsafe", "yaml": "pyyaml"},
    "desk-workbooks": {"openpyxl": "openpyxl", "et_xmlfile": "et-xmlfile"},
}
# Which of our own files each part has. The first that fits decides.
_OURS = {
    "desk": re.compile(
        r"karel_tools/(desk|editor|grading|pages)/|karel/sheets/.*_24|.*\.(js|css|html)$"
    ),
    "": re.compile(
        r"karel_sim/(laptop|own_program|pictures|pytest_plugin|(board|live|process|sandbox|window)/)"
        r"|karel/(sheets|screen/(?!bmp\.py|__init__\.py))"
        r"|karel_tools/(classroom|cli|mazes|playing|terminal|web/npm)/"
    ),
    "library": re.compile(""),
}
# Scripts that only the site's own page has, where they are bundled.
_BUNDLED = re.compile(r"karel_tools/web/(pupil|desk|editor)/")
_KINDS = (".py", ".txt", ".bin", ".json", ".js", ".css", ".html", ".bmp")


def python_parts() -> dict[str, Files]:
    """Laid out as an installed wheel is, with the chapters but not their answers."""
    parts: dict[str, Files] = {part: {} for part in (*_OURS, *OTHERS)}
    ours = _package(LIBRARY.name) | _package("karel_sim") | _package("karel_tools")
    for name, content in ours.items():
        if not _BUNDLED.match(name):
            parts[next(part for part in _OURS if _OURS[part].match(name))][name] = content
    for part, packages in OTHERS.items():
        for package in packages:
            parts[part] |= _package(package)
    for chapter in chapters():
        data = for_pupils(json.loads(chapter.path.read_bytes()))
        parts["library"][f"karel_data/chapters/{chapter.path.name}"] = puzzle_text(data).encode()
    parts["library"]["karel_data/firmware/code.py"] = (FIRMWARE / "code.py").read_bytes()
    del parts[""]
    # The virtual board, for a pupil's program that imports a board's modules.
    known = parts["library"].keys() | parts["opening"].keys()
    parts["desk-board"] = {n: content for n, content in sandbox_files().items() if n not in known}
    return parts


def _package(name: str) -> Files:
    """Its Python and its data, without what was compiled for this computer."""
    spec = find_spec(name)
    if spec and spec.origin and not spec.submodule_search_locations:
        return {f"{name}.py": Path(spec.origin).read_bytes()}
    folder = Path(spec.origin).parent if spec and spec.origin else Path(name)
    paths = (path for path in folder.rglob("*.*") if path.suffix in _KINDS)
    return {path.relative_to(folder.parent).as_posix(): path.read_bytes() for path in paths}
