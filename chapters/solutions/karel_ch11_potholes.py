from karel import *


def main():
    """Mend every hole, from the first corner to the last."""
    mend_road_here()
    while front_is_clear():
        move()
        mend_road_here()


def mend_road_here():
    if right_is_clear():
        fill_hole()


def fill_hole():
    """Start and end above the hole, facing east."""
    turn_right()
    move()
    if no_beepers_present():
        put_beeper()
    turn_around()
    move()
    turn_right()


def turn_right():
    turn_left()
    turn_left()
    turn_left()


def turn_around():
    turn_left()
    turn_left()


run(main, "karel_ch11_potholes")
