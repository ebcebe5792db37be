"""In the course, a star needs the chapter's idea to be used for the chapter's job.

A teacher's own puzzle may well be about turning, so it is held to none of this.
"""

from karel.engine.actions import PAINT_CORNER, TURN_AROUND, TURN_LEFT, TURN_RIGHT
from karel_sim.challenge.trial import Trial
from karel_sim.challenge.uses import Use
from karel_sim.diagnosis import taught_by

_TURNS = {TURN_LEFT, TURN_AROUND, TURN_RIGHT}
_OWN_PICTURE = "karel_ch30a"
# A function that is called once and does this share of all is main() by another name.
_NEARLY_ALL = 0.9


def is_chapter(source: str) -> bool:
    return taught_by(source) is not None


def beside_the_job(use: Use, run: Trial, source: str) -> str | None:
    """The code of why this use, which does bear on Karel, earns nothing in that chapter."""
    kinds = run.kinds_in.get(use.serves or use.site, set())
    if _OWN_PICTURE in source and use.skill in ("function", "for") and PAINT_CORNER not in kinds:
        return "challenge.no_paint"
    if use.skill in ("for", "recursion", "list") and kinds and kinds <= _TURNS:
        return "challenge.only_turns"
    if use.skill == "function" and run.calls[use.site] <= len(run.worlds):
        everything = sum(len(world.actions) for world in run.worlds)
        if run.actions_in[use.site] >= _NEARLY_ALL * everything:
            return "challenge.wrapper"
    return None


def may_draw_lots(source: str) -> bool:
    return _OWN_PICTURE in source
