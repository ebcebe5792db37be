from karel import *


def main():
    """Follow the painted signs to the green corner."""
    while not corner_color_is("green"):
        obey_sign()
        move()
    put_beeper()


def obey_sign():
    if corner_color_is("red"):
        turn_left()
    elif corner_color_is("blue"):
        turn_right()


def turn_right():
    turn_left()
    turn_left()
    turn_left()


run(main, "karel_ch17_signposts")
