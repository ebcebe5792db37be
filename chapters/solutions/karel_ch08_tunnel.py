from karel import *


def main():
    """Put a beeper at the end of a tunnel of any length."""
    while front_is_clear():
        move()
    put_beeper()


run(main, "karel_ch08_tunnel")
