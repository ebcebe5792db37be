from karel import *


def main():
    """Turn every pile in the bottom row into a bar."""
    paint_bar(pick_pile())
    while front_is_clear():
        move()
        paint_bar(pick_pile())


def pick_pile():
    """Pick up every beeper here, and return how many there were."""
    count = 0
    while beepers_present():
        pick_beeper()
        count = count + 1
    return count


def paint_bar(height):
    """Start and end under the bar, facing east."""
    turn_left()
    for i in range(height):
        move()
        paint_corner("orange")
    turn_around()
    move_to_wall()
    turn_left()


def turn_around():
    turn_left()
    turn_left()


def move_to_wall():
    while front_is_clear():
        move()


run(main, "karel_ch20_bar_chart")
