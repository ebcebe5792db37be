"""Changes that a program makes through `world`, not through Karel's commands."""

from karel.engine import actions
from karel.engine.layout import SOLID
from karel.engine.puzzle import Puzzle
from karel.engine.world import World


def change(puzzle: Puzzle, number: int, world: World, kind: int, value: int) -> bool:
    """Make the change if it is possible, and note it on the world if it is a short cut."""
    if not isinstance(value, int) or value < 0:
        return False
    tiles = world.layout.tiles
    goal = puzzle.goals[number]
    bag_is_given = puzzle.starts[number].bag_limit
    if kind == actions.SET_CORNER and value < len(tiles) and tiles[value] not in SOLID:
        short_cut = value != world.at
        world.at = value
    elif kind == actions.SET_DIRECTION and value < 4:
        short_cut = value != world.direction
        world.direction = value
    elif kind == actions.SET_BAG:
        # Where the puzzle says nothing of the bag, filling it gains nothing.
        short_cut = value != world.bag and (bag_is_given or bool(goal and goal.bag is not None))
        world.bag = value
    elif kind == actions.SET_BAG_LIMIT:
        # Only a limit that the program set is the program's to lift.
        short_cut = False
        world.bag_limit = bag_is_given or bool(value)
    else:
        return False
    world.changed_by_hand = world.changed_by_hand or short_cut
    return True
