from karel import *


def main():
    """Put a beeper on every corner of the street."""
    while front_is_clear():
        put_beeper()
        move()
    # The loop stops on the last corner, before lighting it.
    put_beeper()


run(main, "karel_ch09_lamps")
