from karel import *


def main():
    """Carry the beeper around the wall to the top left corner."""
    move()
    pick_beeper()
    move()
    turn_left()
    move()
    move()
    turn_left()
    move()
    move()
    put_beeper()


run(main, "karel_ch01")
