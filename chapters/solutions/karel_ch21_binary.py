from karel import *


def main():
    """Write the size of the pile in binary, from the 1s westwards."""
    number = pick_pile()
    while number > 0:
        move()
        if number % 2 == 1:
            put_beeper()
        number = number // 2


def pick_pile():
    """Pick up every beeper here, and return how many there were."""
    count = 0
    while beepers_present():
        pick_beeper()
        count = count + 1
    return count


run(main, "karel_ch21_binary")
