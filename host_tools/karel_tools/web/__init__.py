"""What all the pages share: the debugger, a world's picture, texts and styles.

Pages draw, and hold no rules.
"""

from pathlib import Path

from karel_sim.explain import goal_json, in_all_languages, world_json
from karel_tools.web.page import BASE_CSS, build_page, bundle_script, catalogue_json, embed_json
from karel_tools.web.sprites import theme_json

FOLDER = Path(__file__).parent
CARD_SHEET_STYLES = (FOLDER / "shared" / "cards.css", FOLDER / "shared" / "card_sheet.css")
# What a page needs in order to mount debugger/debugger.js.
DEBUGGER_STYLES = (FOLDER / "shared" / "cards.css", FOLDER / "debugger" / "debugger.css")
DEBUGGER_TOPICS = ("debug", "word")

__all__ = [
    "BASE_CSS",
    "CARD_SHEET_STYLES",
    "DEBUGGER_STYLES",
    "DEBUGGER_TOPICS",
    "FOLDER",
    "build_page",
    "bundle_script",
    "catalogue_json",
    "embed_json",
    "goal_json",
    "in_all_languages",
    "theme_json",
    "world_json",
]
