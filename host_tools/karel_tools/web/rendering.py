"""Turns a template into a page. Templates, styles and scripts go by their path in `karel_tools`."""

import posixpath
import re
import string
from functools import cache
from pathlib import Path
from urllib.parse import quote

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from karel.messages import language, say
from karel_sim.plain_text import printable

_ROOT = Path(__file__).parents[1]
_RELATIVE_IMPORT = re.compile(r'\b(from|import) "(\.\.?/[^"]+\.js)"')
_PLAIN_IN_A_URL = " " + "".join(sign for sign in string.punctuation if sign not in "%#<>&'\"\\")


def render(template: str, /, **values: object) -> str:
    """Every value is escaped, unless it is `Markup`. A whole page extends pages/document.html."""
    page = _ENVIRONMENT.get_template(template).render(values)
    # Half a surrogate pair, as in an undecodable file name, cannot be saved as UTF-8.
    return page.encode("utf-8", "backslashreplace").decode("utf-8")


@cache
def _own_text(name: str) -> Markup:
    return Markup((_ROOT / name).read_text(encoding="utf-8"))


@cache
def _import_map(script: str) -> dict[str, dict[str, str]]:
    """The script and all that it imports, as `data:` URLs, so that one file holds real modules.

    Such a URL has no folder, so each relative import is given its module's full name.
    """
    modules: dict[str, str] = {}

    def add(name: str) -> None:
        def by_full_name(found: re.Match[str]) -> str:
            imported = posixpath.normpath(posixpath.join(posixpath.dirname(name), found[2]))
            add(imported)
            return f'{found[1]} "{imported}"'

        if name not in modules:
            modules[name] = ""
            source = _RELATIVE_IMPORT.sub(by_full_name, str(_own_text(name)))
            source += f"//# sourceURL={name}"
            modules[name] = "data:text/javascript;charset=utf-8," + quote(source, _PLAIN_IN_A_URL)

    add(script)
    return {"imports": modules}


_ENVIRONMENT = Environment(
    loader=FileSystemLoader(_ROOT),
    autoescape=True,
    finalize=lambda value: value if isinstance(value, Markup) else printable(value),
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    keep_trailing_newline=True,
    auto_reload=False,
)
_ENVIRONMENT.globals.update(say=say, language=language, own_text=_own_text, import_map=_import_map)
_ENVIRONMENT.policies["json.dumps_kwargs"] = {
    "ensure_ascii": False,
    "separators": (",", ":"),
    "allow_nan": False,
}
