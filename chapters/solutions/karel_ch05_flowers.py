from karel import *


def main():
    """Give both flowers their petals."""
    move_twice()
    make_flower()
    move_twice()
    move_twice()
    make_flower()


def make_flower():
    """Start and end on the centre, facing east."""
    make_petal()
    make_petal()
    make_petal()
    make_petal()


def make_petal():
    """Put a beeper ahead, come back and face the next side."""
    move()
    put_beeper()
    turn_around()
    move()
    turn_left()


def move_twice():
    move()
    move()


def turn_around():
    turn_left()
    turn_left()


run(main, "karel_ch05_flowers")
