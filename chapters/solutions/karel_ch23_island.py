from karel.maze import *


def main():
    """Follow the outer wall to the berry, and the island's wall to the flag."""
    while no_beepers_present():
        follow_left_wall()
    cross_to_island()
    while not on_flag():
        follow_left_wall()


def cross_to_island():
    turn_right()
    move()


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


run(main, "karel_ch23_island")
