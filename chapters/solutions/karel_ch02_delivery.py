from karel import *


def main():
    """Deliver one beeper to each doormat."""
    move()
    pick_beeper()
    pick_beeper()
    turn_left()
    move()
    move()
    put_beeper()
    # Three left turns make a right turn.
    turn_left()
    turn_left()
    turn_left()
    move()
    move()
    move()
    put_beeper()


run(main, "karel_ch02_delivery")
