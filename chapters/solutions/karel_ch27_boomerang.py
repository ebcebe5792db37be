from karel import *


def main():
    """Fetch the beeper, however far away it is."""
    fetch()


def fetch():
    """Bring the beeper back to this corner, and end facing the other way."""
    if beepers_present():
        pick_beeper()
        turn_around()
    else:
        move()
        fetch()
        move()


def turn_around():
    turn_left()
    turn_left()


run(main, "karel_ch27_boomerang")
