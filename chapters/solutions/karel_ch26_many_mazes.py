from karel.maze import *


def main():
    """Find the flag by the right-hand rule."""
    while not on_flag():
        face_rightmost_way()
        move()


def face_rightmost_way():
    turn_right()
    while front_is_blocked():
        turn_left()


run(main, "karel_ch26_many_mazes")
