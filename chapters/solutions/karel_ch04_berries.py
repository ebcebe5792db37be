from karel import *


def main():
    """Empty the three burrows on the way to the flag."""
    visit_burrow()
    visit_burrow()
    visit_burrow()
    move()


def visit_burrow():
    """Go from the corner before a burrow to the corner after it."""
    move()
    turn_right()
    fetch_berry()
    turn_right()
    move()


def fetch_berry():
    """Go down, pick the berry and come back up."""
    move()
    move()
    pick_beeper()
    turn_around()
    move()
    move()


def turn_right():
    turn_left()
    turn_left()
    turn_left()


def turn_around():
    turn_left()
    turn_left()


run(main, "karel_ch04_berries")
