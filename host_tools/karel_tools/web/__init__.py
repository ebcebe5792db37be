"""What all the pages share: the debugger, a world's picture, texts and styles.

Pages draw, and hold no rules.
"""

from karel_sim.explain import goal_json, in_all_languages, world_json
from karel_tools.web.catalogue import catalogue_json
from karel_tools.web.sprites import theme_json

# The sentences that a page needs in order to mount debugger/debugger.js.
DEBUGGER_TOPICS = ("debug", "word")

__all__ = [
    "DEBUGGER_TOPICS",
    "catalogue_json",
    "goal_json",
    "in_all_languages",
    "theme_json",
    "world_json",
]
