from karel import *


def main():
    """Travel east until the beeper, then pick it up."""
    while no_beepers_present():
        if front_is_clear():
            move()
        else:
            cross_mountain()
    pick_beeper()


def cross_mountain():
    """Start and end on the ground, facing east."""
    climb()
    cross_top()
    descend()


def climb():
    turn_left()
    follow_rock()
    turn_right()


def cross_top():
    move()
    follow_rock()


def descend():
    turn_right()
    move_to_wall()
    turn_left()


def follow_rock():
    while right_is_blocked():
        move()


def turn_right():
    turn_left()
    turn_left()
    turn_left()


def move_to_wall():
    while front_is_clear():
        move()


run(main, "karel_ch13_mountains")
