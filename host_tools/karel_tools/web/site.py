"""Builds the browser app, as the files of a static site or as one page."""

import base64
import gzip
import hashlib
import io
import json
import re
from collections.abc import Iterator, Sequence
from importlib import metadata
from importlib.util import find_spec
from pathlib import Path

from PIL import Image

from karel.engine.puzzle import THEMES
from karel_sim.data import LIBRARY
from karel_sim.formats import for_pupils, puzzle_text
from karel_tools import web
from karel_tools.course import chapters
from karel_tools.deploy import library_files
from karel_tools.files.zipping import zipped
from karel_tools.homework.assignments import Assignment
from karel_tools.web.chapter_data import names_json
from karel_tools.web.packages import Packages
from karel_tools.web.rendering import render
from karel_tools.web.site_contents import SiteContents

Files = dict[str, bytes]

_STATIC = Path(__file__).with_name("pupil")
_SERVICE_WORKER = "offline.js"
# Of our own packages, what the worker never imports.
_LEFT_OUT = re.compile(
    r"karel_sim/(laptop|own_program|pytest_plugin|(board|process|sandbox)/)"
    r"|karel/(sheets|screen/(?!bmp\.py|__init__\.py))"
    r"|karel_tools/(classroom|cli|editor|grading|mazes|playing)/"
)
# By import name, the packages that opening a pupil's or a teacher's file needs.
_FOR_OPENING = {
    "chardet": "chardet",
    "markdown_it": "markdown-it-py",
    "mdurl": "mdurl",
    "pathvalidate": "pathvalidate",
}
_SOURCES = {
    "Pyodide": "https://github.com/pyodide/pyodide",
    "Python": "https://github.com/python/cpython",
}


class Site:
    """It holds no model answer and no hidden world."""

    def __init__(self, assignments: Sequence[Assignment], packages: Packages) -> None:
        self._packages = packages
        self._contents = SiteContents(assignments)
        self._resources = {
            name: gzip.compress(content, 6, mtime=0) for name, content in self._resource_contents()
        }

    def files(self) -> Files:
        """For any host and any folder on it. index.html comes last, after all that it needs."""
        files = {_path(name, content): content for name, content in self._resources.items()}
        files["icon.png"] = _icon(192)
        files["app.webmanifest"] = json.dumps(_MANIFEST).encode()
        page = self._page({}, _SERVICE_WORKER)
        # A pupil's visit never downloads the desk, which is kept once it has been used.
        later = [path for path in files if path.startswith("python/desk")]
        at_once = ["./", *(path for path in files if path not in later)]
        kept = {"build": _digest(page), "files": at_once, "later": later}
        worker = _STATIC / "service_worker.js"
        script = self._packages.bundle(worker, f"--define:SITE={json.dumps(kept)}")
        licences = gzip.decompress(self._resources["licences"])
        return files | {
            "licences.txt": licences,
            _SERVICE_WORKER: script.encode(),
            "index.html": page,
        }

    def one_page(self) -> bytes:
        return self._page({name: _base64(data) for name, data in self._resources.items()}, None)

    def _resource_contents(self) -> Iterator[tuple[str, bytes]]:
        pyodide = self._packages.modules / "pyodide"
        yield "worker", self._packages.bundle(_STATIC.parent / "shared" / "worker.js").encode()
        yield "wasm", (pyodide / "pyodide.asm.wasm").read_bytes()
        yield "stdlib", (pyodide / "python_stdlib.zip").read_bytes()
        yield "library", _zip(_library())
        opening = {n: c for name in _FOR_OPENING for n, c in _package(name).items()}
        yield "opening", _zip(opening | self._contents.absent_chapters())
        kinds = {"mpy": library_files(compiled=True), "py": library_files()}
        drive = {f"drive/{kind}/{n}": c for kind, files in kinds.items() for n, c in files.items()}
        yield "board", _zip(drive)
        yield "licences", self._licences().encode()

    def _licences(self) -> str:
        texts = {"Karel for CircuitPython": _licence_of("karel-circuitpython")}
        texts |= self._packages.licences()
        texts["Python, inside Pyodide"] = self._packages.licence("Python-2.0.1")
        texts |= {name: _licence_of(name) for name in (*_FOR_OPENING.values(), "pypng")}
        for name, content in library_files().items():
            if name.startswith("lib/licenses/adafruit"):
                texts[Path(name).stem] = content.decode()
        sources = "".join(f"The source of {name}: {place}\n" for name, place in _SOURCES.items())
        parts = (
            f"\n\n{name}\n{'=' * len(name)}\n\n{text.strip()}\n" for name, text in texts.items()
        )
        return sources + "".join(parts)

    def _page(self, inside: dict[str, str], service_worker: str | None) -> bytes:
        resources = {
            name: {"path": _path(name, content), "size": len(content)}
            for name, content in self._resources.items()
        }
        data = {
            "catalogue": web.catalogue_json("app", *web.DEBUGGER_TOPICS),
            "themes": {theme: web.theme_json(theme) for theme in THEMES},
            "names": names_json(),
            **self._contents.page_data,
            "resources": resources,
            "runtime": _digest(json.dumps(resources).encode()),
            "serviceWorker": service_worker,
        }
        script = self._packages.bundle(_STATIC / "main.js")
        policy = _POLICY.format(script=_base64(hashlib.sha256(script.encode()).digest()))
        return render(
            "web/pupil/document.html",
            policy=policy,
            icon=_base64(_icon(48)),
            bundled_style=self._packages.bundle(_STATIC / "app.css"),
            bundled_script=script,
            data=data,
            inside=inside,
        ).encode()


_POLICY = (
    "default-src 'none'; script-src 'sha256-{script}' 'wasm-unsafe-eval'; worker-src 'self' data:; "
    "connect-src 'self'; style-src 'unsafe-inline'; img-src 'self' data:; font-src data:; "
    "manifest-src 'self'; base-uri 'none'; form-action 'none'"
)
_MANIFEST = {
    "name": "Karel",
    "start_url": "./",
    "display": "standalone",
    "icons": [{"src": "icon.png", "sizes": "192x192", "type": "image/png"}],
}


def _library() -> Files:
    """Laid out as an installed wheel is, with the chapters but not their answers."""
    ours = (
        _package("png") | _package(LIBRARY.name) | _package("karel_sim") | _package("karel_tools")
    )
    files = {name: content for name, content in ours.items() if not _LEFT_OUT.match(name)}
    for chapter in chapters():
        data = for_pupils(json.loads(chapter.path.read_bytes()))
        files[f"karel_data/chapters/{chapter.path.name}"] = puzzle_text(data).encode()
    return files


def _package(name: str) -> Files:
    """Its Python and its data, without what was compiled for this computer."""
    spec = find_spec(name)
    if spec and spec.origin and not spec.submodule_search_locations:
        return {f"{name}.py": Path(spec.origin).read_bytes()}
    folder = Path(spec.origin).parent if spec and spec.origin else Path(name)
    paths = (
        path for path in folder.rglob("*.*") if path.suffix in (".py", ".txt", ".bin", ".json")
    )
    return {path.relative_to(folder.parent).as_posix(): path.read_bytes() for path in paths}


def _licence_of(distribution: str) -> str:
    files = metadata.files(distribution) or []
    return "\n".join(file.read_text("utf-8") for file in files if file.name.startswith("LICEN"))


def _zip(files: Files) -> bytes:
    """Stored, since gzip does better on the whole. The same files always give the same bytes."""
    return zipped(dict(sorted(files.items())), compress=False)


def _icon(side: int) -> bytes:
    sheet = base64.b64decode(web.theme_json()["sheet"].partition(",")[2])
    with Image.open(io.BytesIO(sheet)) as tiles:
        karel = tiles.crop((0, 0, tiles.height, tiles.height))
    png = io.BytesIO()
    karel.resize((side, side), Image.Resampling.NEAREST).save(png, "PNG")
    return png.getvalue()


def _path(name: str, content: bytes) -> str:
    """Not .gz, which some hosts would unpack on the way."""
    return f"python/{name}-{_digest(content)}.bin"


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:12]


def _base64(content: bytes) -> str:
    return base64.b64encode(content).decode("ascii")
