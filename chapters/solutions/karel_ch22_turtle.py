from karel.maze import *


def main():
    """Find the flag by the left-hand rule."""
    while not on_flag():
        follow_left_wall()


def follow_left_wall():
    """Take one step with the left hand on the wall."""
    choose_way()
    step_if_open()


def choose_way():
    if left_is_clear():
        turn_left()
    elif front_is_blocked():
        turn_right()


def step_if_open():
    if front_is_clear():
        move()


run(main, "karel_ch22_turtle")
