from karel import *


def main():
    """Paint the blanket from the bottom row up."""
    paint_corner("red")
    finish_row()
    while left_is_clear():
        turn_left()
        move_and_paint()
        turn_right()
        finish_row()


def finish_row():
    """Start and end on the row's painted first corner, facing east."""
    while front_is_clear():
        move_and_paint()
    turn_around()
    move_to_wall()
    turn_around()


def move_and_paint():
    """Move, and paint the colour that the last corner does not have."""
    if corner_color_is("red"):
        move()
        paint_corner("white")
    else:
        move()
        paint_corner("red")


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


run(main, "karel_ch18_picnic")
