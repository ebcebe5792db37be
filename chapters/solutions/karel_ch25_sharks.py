from karel.maze import *


def main():
    """Feel the way to the treasure, and leave the sharks asleep."""
    while not on_flag():
        turn_right()
        while not swim_safely():
            turn_left()


def swim_safely():
    """Try to move unless a shark is there, and return whether the fish moved."""
    if shark_ahead():
        return False
    return try_move()


run(main, "karel_ch25_sharks")
