"""Builds the browser app, as the files of a static site or as one page."""

import base64
import gzip
import hashlib
import io
import json
from collections.abc import Iterator, Sequence
from importlib import metadata
from pathlib import Path
from typing import Any

from PIL import Image

from karel.engine.layout import MAX_SIDE
from karel.engine.puzzle import THEMES
from karel_tools import web
from karel_tools.course import chapters
from karel_tools.deploy import library_files
from karel_tools.files.zipping import zipped
from karel_tools.homework.assignments import Assignment
from karel_tools.web.chapter_data import names_json
from karel_tools.web.editor_setup import EDITOR_TOPICS, editor_setup
from karel_tools.web.packages import Packages
from karel_tools.web.python_files import OTHERS, python_parts
from karel_tools.web.rendering import render
from karel_tools.web.site_contents import SiteContents

Files = dict[str, bytes]

_STATIC = Path(__file__).with_name("pupil")
_DESK = _STATIC.with_name("desk")
_SERVICE_WORKER = "offline.js"
_VIRTUAL_BOARD = (
    "adafruit-blinka",
    "adafruit-blinka-displayio",
    "adafruit-circuitpython-typing",
    "typing-extensions",
)
_SOURCES = {
    "Pyodide": "https://github.com/pyodide/pyodide",
    "Python": "https://github.com/python/cpython",
}


class Site:
    """It holds no model answer and no hidden world."""

    def __init__(self, assignments: Sequence[Assignment], packages: Packages) -> None:
        self._packages = packages
        self._contents = SiteContents(assignments)
        self._desk_script = packages.bundle(_DESK / "main.js")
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
        for name, files in python_parts().items():
            yield name, _zip(files)
        yield "desk-script", self._desk_script.encode()
        yield "desk-data", json.dumps(self._desk_data()).encode()
        kinds = {"mpy": library_files(compiled=True), "py": library_files()}
        drive = {f"drive/{kind}/{n}": c for kind, files in kinds.items() for n, c in files.items()}
        yield "board", _zip(drive)
        yield "licences", self._licences().encode()

    def _desk_data(self) -> dict[str, Any]:
        return {
            "catalogue": web.catalogue_json("desk", *EDITOR_TOPICS),
            "styles": self._packages.bundle(_DESK / "desk.css"),
            "editor": editor_setup(),
            "chapters": [
                {
                    "number": each.number,
                    "title": web.in_all_languages(each.load().title),
                    "part": web.in_all_languages(each.unit),
                }
                for each in chapters()
            ],
        }

    def _licences(self) -> str:
        texts = {"Karel for CircuitPython": _licence_of("karel-circuitpython")}
        texts |= self._packages.licences()
        texts["Python, inside Pyodide"] = self._packages.licence("Python-2.0.1")
        others = [name for part in OTHERS.values() for name in part.values()]
        texts |= {name: _licence_of(name) for name in (*others, *_VIRTUAL_BOARD)}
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
            "maxSide": MAX_SIDE,
            **self._contents.page_data,
            "resources": resources,
            "runtime": _digest(json.dumps(resources).encode()),
            "serviceWorker": service_worker,
        }
        script = self._packages.bundle(_STATIC / "main.js")
        digests = (hashlib.sha256(each.encode()).digest() for each in (script, self._desk_script))
        policy = _POLICY.format(*map(_base64, digests))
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
    "default-src 'none'; script-src 'sha256-{}' 'sha256-{}' 'wasm-unsafe-eval'; "
    "worker-src 'self' data:; "
    "connect-src 'self'; style-src 'unsafe-inline'; img-src 'self' data:; font-src data:; "
    "manifest-src 'self'; base-uri 'none'; form-action 'none'"
)
_MANIFEST = {
    "name": "Karel",
    "start_url": "./",
    "display": "standalone",
    "icons": [{"src": "icon.png", "sizes": "192x192", "type": "image/png"}],
}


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
