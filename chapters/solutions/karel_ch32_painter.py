from karel import *


def main():
    """Arrows move the brush, A paints, and B takes the next colour."""
    colors = ["red", "green", "blue"]
    number = 0
    key = next_key()
    while key is not None:
        if key == "a":
            paint_corner(colors[number])
        elif key == "b":
            number = (number + 1) % 3
        else:
            go(key)
        key = next_key()


def go(key):
    face(key)
    if front_is_clear():
        move()


def face(key):
    while key == "up" and not_facing_north():
        turn_left()
    while key == "down" and not_facing_south():
        turn_left()
    while key == "left" and not_facing_west():
        turn_left()
    while key == "right" and not_facing_east():
        turn_left()


run(main, "karel_ch32_painter")
