from karel.maze import *


def main():
    """Feel the way to the treasure."""
    while not on_flag():
        swim_one_square()


def swim_one_square():
    """Try the right first, then each way to the left of it."""
    turn_right()
    try_move()
    while hit_wall():
        turn_left()
        try_move()


run(main, "karel_ch24_fish")
