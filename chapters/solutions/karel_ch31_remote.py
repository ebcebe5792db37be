from karel import *


def main():
    """Obey each press, until there are no more."""
    key = next_key()
    while key is not None:
        obey(key)
        key = next_key()


def obey(key):
    if key == "up" and front_is_clear():
        move()
    elif key == "left":
        turn_left()
    elif key == "right":
        turn_right()
    elif key == "a" and beepers_present():
        pick_beeper()


def turn_right():
    turn_left()
    turn_left()
    turn_left()


run(main, "karel_ch31_remote")
