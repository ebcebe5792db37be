from karel import *


def main():
    """Climb four steps to the flag."""
    climb_step()
    climb_step()
    climb_step()
    climb_step()


def climb_step():
    """Start and end facing east."""
    turn_left()
    move()
    turn_right()
    move()


def turn_right():
    turn_left()
    turn_left()
    turn_left()


run(main, "karel_ch03_stairs")
