"""Fills the page: with the world, the goal or the task."""

from karel.screen.compose.heading import show_heading
from karel.screen.compose.world_layers import make_view

TYPE_CHECKING = False
if TYPE_CHECKING:
    import displayio

    from karel.engine.ending import Ending
    from karel.engine.puzzle import Puzzle
    from karel.engine.world import World
    from karel.screen.watcher import Screen


def begin_world(screen: "Screen", puzzle: "Puzzle", number: int, world: "World") -> None:
    screen.puzzle, screen.number, screen.world = puzzle, number, world
    screen.notices = []
    screen.ending = None
    screen.controls.finished = False
    if "." in puzzle.theme:
        from karel.screen.compose.own_sheet import check_sheet

        check_sheet(screen)
    screen.display.auto_refresh = False
    screen.display.root_group = screen.root


def show_ending_alone(screen: "Screen", ending: "Ending") -> None:
    """For a world that was played elsewhere."""
    begin_world(screen, ending.puzzle, ending.number, ending.world)
    screen.show_ending(ending)


def lay_out_world(screen: "Screen") -> None:
    page = screen.pages.get_page(page_index=0)["content"][0]
    _empty(page)
    screen.view = None  # The old one goes first, so that the heap never holds both.
    area = screen.area
    if screen.ending or screen.notices:
        from karel.screen.compose.caption import add_reasons

        area = add_reasons(screen, page)
    screen.view = make_view(screen, screen.world, area)
    page.append(screen.view.group)


def turn_to(screen: "Screen", page: int, part: int) -> None:
    if screen.page:
        _empty(screen.pages.showing_page_content)
    screen.page, screen.part = page, part
    screen.pages.show_page(page_index=page)
    show_heading(screen)
    screen.backdrop.pixel_shader[0] = screen.view.sheet.backdrop
    if page == 1:
        from karel.screen.compose import goal_page

        goal_page.fill(screen, screen.pages.showing_page_content)
    elif page == 2:
        from karel.screen.compose import task_page

        task_page.fill(screen, screen.pages.showing_page_content)
    elif screen.ending:
        from karel.screen.compose import verdict

        verdict.show(screen, screen.ending)


def _empty(group: "displayio.Group") -> None:
    while len(group):
        group.pop()
