from karel.maze import *


def main():
    """Leave a trail from the start to the flag."""
    explore()


def explore():
    """Return whether the flag can be reached from here. If not, leave no mark."""
    mark()
    if on_flag():
        return True
    for i in range(4):
        if front_is_clear() and not front_is_marked():
            move()
            if explore():
                return True
            step_back()
        turn_left()
    unmark()
    return False


def step_back():
    """End one corner back, facing the same way."""
    turn_around()
    move()
    turn_around()


run(main, "karel_ch29_backtrack")
