"""Where Karel can get to with the commands that a puzzle allows, and how soon."""

from collections import deque
from collections.abc import Container

from karel.engine.world import World

QUARTER_TURNS = {"turn_left": 1, "turn_around": 2, "turn_right": 3}


class Reach:
    """The fewest actions to each pose (a corner and a direction), and to each corner."""

    def __init__(self, start: World, forbidden: Container[str]) -> None:
        self.poses = {(start.at, start.direction): 0}
        self.corners = {start.at: 0}
        layout = start.layout
        turns = [turn for name, turn in QUARTER_TURNS.items() if name not in forbidden]
        can_move = "move" not in forbidden or "try_move" not in forbidden
        waiting = deque(self.poses)
        while waiting:
            corner, direction = pose = waiting.popleft()
            following = [(corner, (direction + turn) & 3) for turn in turns]
            if can_move and layout.is_open(corner, direction):
                following.append((corner + layout.steps[direction], direction))
            actions = self.poses[pose] + 1
            for other in following:
                if other not in self.poses:
                    self.poses[other] = actions
                    self.corners.setdefault(other[0], actions)
                    waiting.append(other)
