from karel import *


def main():
    """Bring all the treasure up to the raft."""
    move_to_wall()
    while beepers_present():
        pick_beeper()
    turn_around()
    move_to_wall()
    turn_right()
    move()
    while beepers_in_bag():
        put_beeper()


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


run(main, "karel_ch10_treasure")
