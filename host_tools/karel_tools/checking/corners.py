"""Names corners in a message."""

from collections.abc import Sequence

from karel.engine.layout import Layout
from karel.messages import Message

MOST_NAMED = 8


def about_corners(code: str, layout: Layout, corners: Sequence[int]) -> Message:
    named = ", ".join("({}, {})".format(*layout.xy(corner)) for corner in corners[:MOST_NAMED])
    if len(corners) <= MOST_NAMED:
        return Message(code, corners=named)
    more = Message("check.and_more", corners=named, count=len(corners) - MOST_NAMED)
    return Message(code, corners=more)
