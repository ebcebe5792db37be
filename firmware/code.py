from karel import *


def main():
    """Carry the beeper to the top left corner."""
    move()
    pick_beeper()
    # What comes next? Add your own commands here.


run(main, "karel_ch01")
