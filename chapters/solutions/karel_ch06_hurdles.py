from karel import *


def main():
    """Run the race, one hurdle at a time."""
    for i in range(5):
        jump()
        pick_beeper()
        move()


def jump():
    """Go over the hurdle ahead, and land facing east."""
    turn_left()
    move()
    turn_right()
    move()
    turn_right()
    move()
    turn_left()


def turn_right():
    turn_left()
    turn_left()
    turn_left()


run(main, "karel_ch06_hurdles")
