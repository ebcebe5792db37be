"""The goal as a picture, with words for whatever a picture cannot say."""

from karel.engine.world import direction_word
from karel.messages import Message
from karel.screen.compose.caption import add_caption
from karel.screen.compose.world_layers import make_view

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    import displayio

    from karel.engine.puzzle import Goal
    from karel.screen.watcher import Screen


def fill(screen: "Screen", page: "displayio.Group") -> None:
    goal = screen.puzzle.goals[screen.number]
    if goal:
        scene, notes = goal.scene, list(_notes(goal))
    else:
        scene = screen.puzzle.starts[screen.number]
        notes = [Message("screen.trail" if screen.puzzle.rules.trail else "screen.no_goal")]
    view = make_view(screen, scene, add_caption(screen, page, notes))
    page.append(view.group)
    if view.scroller and screen.part:
        view.scroller.show_part(screen.part - 1)


def _notes(goal: "Goal") -> "Iterator[Message]":
    if goal.scene.at >= 0:
        if goal.direction is None:
            yield Message("screen.any_direction")
    else:
        if goal.flag:
            yield Message("screen.end_on_flag")
        if goal.x is not None:
            yield Message("screen.end_in_column", x=goal.x)
        if goal.y is not None:
            yield Message("screen.end_in_row", y=goal.y)
        if goal.direction is not None:
            yield Message("screen.end_facing", direction=direction_word(goal.direction))
    if goal.bag is not None and goal.bag >= 0:
        yield Message("screen.end_with_bag", beepers=Message("word.beepers", count=goal.bag))
