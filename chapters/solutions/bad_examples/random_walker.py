"""The bad example for the fish chapters: it arrives in the end, but only by luck."""

import random

from karel.maze import *


def main():
    """Turn any way at all and try to swim, until the treasure turns up."""
    while not on_flag():
        for i in range(random.randrange(4)):
            turn_left()
        try_move()


run(main, "karel_ch24_fish")
