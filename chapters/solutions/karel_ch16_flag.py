from karel import *


def main():
    """Paint the three stripes from the bottom up."""
    paint_stripe("blue")
    go_to_next_stripe()
    paint_stripe("yellow")
    go_to_next_stripe()
    paint_stripe("red")


def paint_stripe(color):
    paint_corner(color)
    while front_is_clear():
        move()
        paint_corner(color)


def go_to_next_stripe():
    """Walk back, and end one row higher, facing east."""
    turn_around()
    move_to_wall()
    turn_right()
    move()
    turn_right()


def turn_right():
    turn_left()
    turn_left()
    turn_left()


def turn_around():
    turn_left()
    turn_left()


def move_to_wall():
    while front_is_clear():
        move()


run(main, "karel_ch16_flag")
