from karel import *


def main():
    """Clean the room from the bottom row up."""
    clean_row()
    while left_is_clear():
        step_up()
        clean_row()


def clean_row():
    """Start and end on the row's first corner, facing east."""
    clean_corner()
    while front_is_clear():
        move()
        clean_corner()
    turn_around()
    move_to_wall()
    turn_around()


def clean_corner():
    while beepers_present():
        pick_beeper()


def step_up():
    turn_left()
    move()
    turn_right()


def turn_right():
    turn_left()
    turn_left()
    turn_left()


def turn_around():
    turn_left()
    turn_left()


def move_to_wall():
    while front_is_clear():
        move()


run(main, "karel_ch14_cleanup")
