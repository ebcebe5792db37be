from karel import *


def main():
    """Leave a pile of 42 beepers on the second corner."""
    move()
    for i in range(42):
        put_beeper()
    move()


run(main, "karel_ch05a")
