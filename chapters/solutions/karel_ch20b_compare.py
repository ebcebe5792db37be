from karel import *


def main():
    """Paint the corner to show how the pile compares with 5."""
    count = pick_pile()
    if count > 5:
        paint_corner("green")
    elif count < 5:
        paint_corner("red")
    else:
        paint_corner("yellow")


def pick_pile():
    count = 0
    while beepers_present():
        pick_beeper()
        count = count + 1
    return count


run(main, "karel_ch20b_compare")
