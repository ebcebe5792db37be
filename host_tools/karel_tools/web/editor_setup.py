"""What the puzzle editor's script is given, in `karel edit` and on the desk."""

from pathlib import Path
from typing import Any

from karel.engine.layout import DIRECTIONS, MAX_SIDE, SOLID
from karel.engine.puzzle import THEMES
from karel.engine.vocabulary import COMMANDS, KEYS, SENSORS
from karel.engine.world import INFINITE
from karel.loader.checker import MAX_COUNT
from karel.loader.teaching import SKILLS
from karel_sim.files import MAX_BYTES

EDITOR_TOPICS = ("editor", "word")

_FOLDER = Path(__file__).parent
_STYLES = ("shared/base.css", "editor/editor.css", "editor/programs.css")


def editor_setup() -> dict[str, Any]:
    """Its markup, its styles and the engine's facts, for mountEditor() in editor/editor.js."""
    return {
        "markup": (_FOLDER / "editor" / "page.html").read_text("utf-8"),
        "styles": "".join((_FOLDER / name).read_text("utf-8") for name in _STYLES),
        "skills": SKILLS,
        "themes": THEMES,
        "vocabulary": COMMANDS + SENSORS,
        "keys": KEYS,
        "directions": DIRECTIONS,
        "solid": SOLID,
        "infinite": INFINITE,
        "maxSide": MAX_SIDE,
        "maxCount": MAX_COUNT,
        "maxBytes": MAX_BYTES,
    }
