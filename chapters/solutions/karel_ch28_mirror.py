from karel import *


def main():
    """Move the piles to the top row, in reverse order."""
    mirror_rest()


def mirror_rest():
    """Mirror the piles from here to the wall, and end on the last one put down."""
    count = pick_pile()
    if front_is_clear():
        move()
        mirror_rest()
        move()
    else:
        go_to_top_row()
    for i in range(count):
        put_beeper()


def pick_pile():
    """Pick up every beeper here, and return how many there were."""
    count = 0
    while beepers_present():
        pick_beeper()
        count = count + 1
    return count


def go_to_top_row():
    """End on its first corner, facing east."""
    turn_left()
    move()
    turn_left()
    move_to_wall()
    turn_around()


def turn_around():
    turn_left()
    turn_left()


def move_to_wall():
    while front_is_clear():
        move()


run(main, "karel_ch28_mirror")
