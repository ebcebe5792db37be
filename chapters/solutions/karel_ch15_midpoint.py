from karel import *


def main():
    """Fill the row, then shorten it from each end in turn until one beeper is left."""
    fill_row()
    turn_around()
    if front_is_clear():
        take_end_beeper()
        while beepers_present():
            go_to_other_end()
            take_end_beeper()
        # The last beeper taken was the middle one.
        step_back()
        put_beeper()


def fill_row():
    put_beeper()
    while front_is_clear():
        move()
        put_beeper()


def take_end_beeper():
    """Take the beeper here, and step towards the others."""
    pick_beeper()
    if front_is_clear():
        move()


def go_to_other_end():
    """End on the last beeper of the line, facing back along it."""
    while beepers_present() and front_is_clear():
        move()
    turn_around()
    if no_beepers_present():
        move()


def step_back():
    turn_around()
    move()


def turn_around():
    turn_left()
    turn_left()


run(main, "karel_ch15_midpoint")
