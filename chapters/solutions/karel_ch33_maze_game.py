from karel.maze import *


def main():
    """Play until the flag, the last life or the last press."""
    while beepers_in_bag() and not on_flag():
        key = next_key()
        if key is None:
            return
        if key != "a" and key != "b":
            step(key)


def step(key):
    face(key)
    if not try_move():
        put_beeper()


def face(key):
    while key == "up" and not_facing_north():
        turn_left()
    while key == "down" and not_facing_south():
        turn_left()
    while key == "left" and not_facing_west():
        turn_left()
    while key == "right" and not_facing_east():
        turn_left()


run(main, "karel_ch33_maze_game")
