"""A fresh maze: it is carved while one watches, and then solved by a rule, or by hand."""

from karel.device.menu.worlds import add_pages
from karel.engine.layout import OPEN, WALL
from karel.engine.world import FRONT, LEFT, RIGHT
from karel.mazes import Plot, any_seed, carve, puzzle_of
from karel.messages import say
from karel.play.session import session
from karel.screen.pages import WORLD

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from karel.device.menu.frame import Frame
    from karel.engine.puzzle import Puzzle
    from karel.engine.world import World
    from karel.screen.pages import Pages

_BUTTONS = ("left_hand", "right_hand", "backtrack", "drive", "maze", "back")
_MOST_CELLS = (8, 6)
_SECONDS_A_WALL, _SECONDS_A_STEP = 0.1, 0.06


def show_mazes(frame: "Frame") -> None:
    button = "maze"
    while button != "back":
        session.host.light()
        focus = frame.focus if button in _BUTTONS[:3] else 0
        frame.begin(_BUTTONS)
        frame.focus = focus
        if button == "maze":
            puzzle, call, button = _carve(frame)
        elif button == "drive":
            from karel.device.menu.by_hand import drive

            puzzle.title = say("menu.maze")
            drive(frame, puzzle, call, is_call=True)
            button = ""
        else:
            button = _solve(frame, puzzle, button)
    session.host.light()


def _carve(frame: "Frame") -> "tuple[Puzzle, str, str]":
    """Gives the maze, the call that makes it, and the next button. A press cuts the show short."""
    tile = 8 * frame.zoom + 2 * (frame.large > 1)
    width, height = (min(_MOST_CELLS[at], (frame.area[2 + at] // tile - 1) // 2) for at in (0, 1))
    plot, seed, opened = Plot(width, height), any_seed(), []
    carve(plot, seed, lambda at, step: opened.append((at, at + step, at + 2 * step)))
    plot.open_doors()
    puzzle = session.host.load(puzzle_of([plot], seed))
    puzzle.title = say("menu.maze")
    world, columns = puzzle.starts[0].fresh_copy(), plot.columns
    tiles = world.layout.tiles
    whole = tiles[:]
    for at in range(len(tiles)):
        if at != world.at and tiles[at] == OPEN:
            tiles[at] = WALL
    pages = add_pages(frame, puzzle, world)
    pages.turn_to(WORLD)
    button = None
    for squares in opened:
        for square in squares:  # A plot counts its rows from the top.
            corner = (2 * height - square // columns) * columns + square % columns
            tiles[corner] = OPEN
            if pages.view:
                pages.view.redraw_ground(corner)
        button = button or frame.choice(seconds=_SECONDS_A_WALL)
    tiles[:] = whole
    return puzzle, f"random_maze({width}, {height}, {seed})", button or frame.choice()


def _solve(frame: "Frame", puzzle: "Puzzle", rule: str) -> str:
    """Gives the next button. With no rule, the maze is only shown."""
    world = puzzle.starts[0].fresh_copy()
    pages = add_pages(frame, puzzle, world)
    puzzle.title = say("menu." + (rule or "maze"))
    pages.turn_to(WORLD)
    if rule:
        side = LEFT if rule == "left_hand" else RIGHT
        for _ in backtrack(world) if rule == "backtrack" else follow_wall(world, side):
            if pages.view and pages.heading:
                pages.view.update()
                pages.heading.update(world)
            button: str = frame.choice(seconds=_SECONDS_A_STEP)
            if button:
                return button
        _celebrate(frame, pages)
    return str(frame.choice())


def _celebrate(frame: "Frame", pages: "Pages") -> None:
    from karel.engine.ending import Ending

    pages.ending = Ending(pages.puzzle, 0, pages.world)
    pages.turn_to(WORLD)
    frame.turned()
    frame.draw()
    session.host.light(pages.ending.status)
    session.host.sound(pages.ending.status)


def follow_wall(world: "World", side: int) -> "Iterator[None]":
    """Keeps one hand on the wall, and marks all that it passes. It yields after each action."""
    while not world.on_flag():
        if not world.is_marked(world.at):
            world.mark()
            yield
        ways = [way for way in (side, FRONT, side ^ 2) if world.is_clear(way)]
        yield from _go(world, (world.direction + (ways + [2])[0]) & 3)


def backtrack(world: "World") -> "Iterator[None]":
    """Tries each way in turn, and takes its marks back out of a dead end."""
    layout, came_by = world.layout, []
    seen = bytearray(len(layout.tiles))
    while not world.on_flag():
        at, seen[world.at] = world.at, 1
        ways = [
            way for way in range(4) if layout.is_open(at, way) and not seen[at + layout.steps[way]]
        ]
        if ways:
            came_by.append(ways[0])
            world.mark()
        else:
            world.unmark()
        yield
        yield from _go(world, ways[0] if ways else came_by.pop() ^ 2)


def _go(world: "World", direction: int) -> "Iterator[None]":
    turn = (direction - world.direction) & 3
    if turn:
        (world.turn_left, world.turn_around, world.turn_right)[turn - 1]()
        yield
    world.move()
    yield
