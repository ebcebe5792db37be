from karel.maze import *


def main():
    """Leave a trail to the flag, with a list in place of recursion."""
    trail = [(0, 0)]
    seen = {(0, 0)}
    mark()
    while not on_flag():
        if face_new_corner(trail[-1], seen):
            go_forward(trail)
            seen.add(trail[-1])
        else:
            go_back(trail)


def face_new_corner(here, seen):
    """Turn to an open corner that is not seen yet, and return whether there is one."""
    for i in range(4):
        if front_is_clear() and corner_ahead(here) not in seen:
            return True
        turn_left()
    return False


def go_forward(trail):
    trail.append(corner_ahead(trail[-1]))
    move()
    mark()


def go_back(trail):
    """Leave a dead end, and take it off the trail."""
    unmark()
    here = trail.pop()
    while corner_ahead(here) != trail[-1]:
        turn_left()
    move()


def corner_ahead(here):
    x, y = here
    if facing_east():
        return x + 1, y
    if facing_north():
        return x, y + 1
    if facing_west():
        return x - 1, y
    return x, y - 1


run(main, "karel_ch30_big_maze")
