"""Puts markup, styles, scripts and data into one HTML file that needs nothing else.

A script's modules are joined into one, since a page in one file cannot import others. A module may
use `import { a, b as c } from "./file.js";`, and `export` before a `function`, `async function`,
`class` or `const`. Each module keeps a scope of its own.
"""

import html
import json
import re
from collections.abc import Iterable
from functools import cache
from pathlib import Path

from karel.messages import language, languages
from karel_sim.messages import templates

BASE_CSS = Path(__file__).parent / "shared" / "base.css"

_IMPORT = re.compile(r'^import\s*\{([^}]*)\}\s*from\s*"([^"]+)";', re.MULTILINE)
_EXPORT = re.compile(r"^export ((?:async function|function\*?|class|const) (\w+))", re.MULTILINE)
_UNSUPPORTED = re.compile(r"^(?:import|export)\b.*|</script|<!--", re.MULTILINE | re.IGNORECASE)


def embed_json(data: object) -> str:
    """JSON for the inside of a script element. With no "<" in it, nothing can end the element."""
    text = json.dumps(data, ensure_ascii=False, separators=(",", ":"), allow_nan=False)
    return _encodable(text.replace("<", "\\u003c"))


def build_page(
    title: str,
    body: str,
    styles: Iterable[Path] = (),
    script: Path | None = None,
    data: object = None,
) -> str:
    """The whole document. `title` is plain text, `body` is markup, and pageData() gives `data`."""
    css = "\n".join(path.read_text(encoding="utf-8") for path in (BASE_CSS, *styles))
    parts = [
        f'<!doctype html>\n<html lang="{language()}">\n<head>\n<meta charset="utf-8">',
        '<meta name="viewport" content="width=device-width, initial-scale=1">',
        f"<title>{_encodable(html.escape(title))}</title>",
        '<link rel="icon" href="data:,">',
        f"<style>\n{css}</style>\n</head>\n<body>",
        _encodable(body),
    ]
    if data is not None:
        parts.append(f'<script type="application/json" id="page-data">{embed_json(data)}</script>')
    if script:
        parts.append(f'<script type="module">\n{bundle_script(script)}</script>')
    return "\n".join([*parts, "</body>\n</html>\n"])


def _encodable(text: str) -> str:
    """Half a surrogate pair, as in an undecodable file name, cannot be saved as UTF-8."""
    return text.encode("utf-8", "backslashreplace").decode("utf-8")


def catalogue_json(*topics: str) -> dict[str, dict[str, str]]:
    """By language, the template of every code in the topics. `Texts` in texts.js reads it."""
    return {
        lang: {
            code: text
            for topic in ("page", *topics)
            for code, text in templates(lang, topic).items()
        }
        for lang in languages()
    }


@cache
def bundle_script(entry: Path) -> str:
    """The module and all that it imports, each after the modules that it needs."""
    bundled: dict[Path, str] = {}
    _add(entry.resolve(), bundled, ())
    return "\n".join(bundled.values())


def _add(path: Path, bundled: dict[Path, str], importers: tuple[Path, ...]) -> str:
    """Bundle a module unless it is there already, and give the name that holds its exports."""
    if path in importers:
        raise ValueError(f"{path.name} imports itself, through {importers[-1].name}")

    def link(match: re.Match[str]) -> str:
        holder = _add((path.parent / match[2]).resolve(), bundled, (*importers, path))
        return f"const {{{match[1].replace(' as ', ': ')}}} = {holder};"

    holder = re.sub(r"\W", "_", f"{path.parent.name}_{path.name}")
    if path not in bundled:
        source = _IMPORT.sub(link, path.read_text(encoding="utf-8"))
        exports = ", ".join(match[2] for match in _EXPORT.finditer(source))
        source = _EXPORT.sub(r"\1", source)
        if found := _UNSUPPORTED.search(source):
            raise ValueError(f"{path.name} cannot go inside a page: {found[0]}")
        bundled[path] = (
            f"const {holder} = await (async () => {{\n{source}\nreturn {{ {exports} }};\n}})();\n"
        )
    return holder
