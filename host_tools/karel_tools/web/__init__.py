"""What the debugger, the editor and the grader's report share. Pages draw, and hold no rules."""

from karel_tools.web.page import BASE_CSS, build_page, embed_json
from karel_tools.web.scripts import bundle_script
from karel_tools.web.texts import catalogue_json, in_all_languages
from karel_tools.web.themes import theme_json
from karel_tools.web.worlds import goal_json, world_json

__all__ = [
    "BASE_CSS",
    "build_page",
    "bundle_script",
    "catalogue_json",
    "embed_json",
    "goal_json",
    "in_all_languages",
    "theme_json",
    "world_json",
]
