from karel import *


def main():
    """Measure the sea, and show its depth as a pile."""
    depth = count_moves()
    turn_around()
    for i in range(depth):
        move()
    for i in range(depth):
        put_beeper()


def count_moves():
    moves = 0
    while front_is_clear():
        move()
        moves = moves + 1
    return moves


def turn_around():
    turn_left()
    turn_left()


run(main, "karel_ch19_depth")
