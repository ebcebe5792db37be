from karel import *


def main():
    """Harvest the field from the bottom row up."""
    for row in range(4):
        harvest_row()
        go_to_next_row()


def harvest_row():
    for i in range(6):
        move()
        pick_beeper()


def go_to_next_row():
    """Walk back, and end one row higher, facing east."""
    turn_around()
    for i in range(6):
        move()
    turn_right()
    move()
    turn_right()


def turn_right():
    turn_left()
    turn_left()
    turn_left()


def turn_around():
    turn_left()
    turn_left()


run(main, "karel_ch07_harvest")
