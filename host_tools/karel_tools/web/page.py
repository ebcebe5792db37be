"""Puts markup, styles, scripts and data into one HTML file that needs nothing else."""

import html
import json
from collections.abc import Iterable
from pathlib import Path

from karel.messages import language
from karel_tools.web.scripts import bundle_script

BASE_CSS = Path(__file__).with_name("base.css")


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
