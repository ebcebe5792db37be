from karel import *


def main():
    """Flip every corner of the row."""
    flip()
    while front_is_clear():
        move()
        flip()


def flip():
    if beepers_present():
        pick_beeper()
    else:
        put_beeper()


run(main, "karel_ch12_switches")
