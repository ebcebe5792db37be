"""Joins JavaScript modules into one script, since a page in one file cannot import others.

A module may use `import { a, b as c } from "./file.js";`, and `export` before a `function`,
`async function`, `class` or `const`. Each module keeps a scope of its own.
"""

import re
from pathlib import Path

_IMPORT = re.compile(r'^import\s*\{([^}]*)\}\s*from\s*"([^"]+)";', re.MULTILINE)
_EXPORT = re.compile(r"^export ((?:async function|function\*?|class|const) (\w+))", re.MULTILINE)
_UNSUPPORTED = re.compile(r"^(?:import|export)\b.*|</script|<!--", re.MULTILINE | re.IGNORECASE)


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
