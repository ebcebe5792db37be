"""For each challenge on several worlds, the body of a main() that solves the puzzle and misses it.

Where there is only one world, the test pastes the model answer's steps one after another.
"""

RIGHT = "turn_left(); turn_left(); turn_left()"
AROUND = "turn_left(); turn_left()"
TO_WALL = "while front_is_clear(): move()"
COUNT = "n = 0\nwhile beepers_present(): pick_beeper(); n += 1"
# Without a trail, the way to the flag can be kept as turns in a string.
SEARCH = """
way, tried = "", 0
mark()
while not on_flag():
    if tried == 4:
        unmark(); turn_around(); move(); turn_around(); turn_left()
        way, tried = way[:-1], int(way[-1]) + 1
    elif front_is_clear() and not front_is_marked():
        move(); mark()
        way, tried = way + str(tried), 0
    else:
        turn_left(); tried += 1
"""


def each_corner(work):
    lines = "".join(f"    {line}\n" for line in work.split("\n"))
    return f"while True:\n{lines}    if front_is_blocked(): break\n    move()\n"


def each_row(work, step_up="turn_left(); move()"):
    lines = f"{work}{AROUND}\n{TO_WALL}\n{AROUND}\nif left_is_blocked(): break\n{step_up}; {RIGHT}"
    return "while True:\n" + "".join(f"    {line}\n" for line in lines.split("\n"))


PLAIN_ANSWERS = {
    "8": "for i in range(20):\n    if front_is_clear(): move()\nput_beeper()",
    "9": "put_beeper()\nfor i in range(20):\n    if front_is_clear(): move(); put_beeper()",
    "10": f"{TO_WALL}\nwhile beepers_present(): pick_beeper()\n{AROUND}\n{TO_WALL}\n{RIGHT}\n"
    "move()\nwhile beepers_in_bag(): put_beeper()",
    "10a": "for i in range(6):\n    move()\n    while beepers_present(): pick_beeper()",
    "11": each_corner(
        f"if right_is_clear():\n    {RIGHT}; move()\n    if no_beepers_present(): put_beeper()\n"
        f"    {AROUND}; move(); {RIGHT}"
    ),
    "11a": f"{TO_WALL}\nturn_left()\nif no_beepers_present(): {AROUND}\n{TO_WALL}",
    "12": each_corner("had = beepers_present()\nif had: pick_beeper()\nif not had: put_beeper()"),
    "13": f"""while no_beepers_present():
    if front_is_clear(): move(); continue
    turn_left()
    while right_is_blocked(): move()
    {RIGHT}; move()
    while right_is_blocked(): move()
    {RIGHT}
    {TO_WALL}
    turn_left()
pick_beeper()""",
    "14": each_row(each_corner("while beepers_present(): pick_beeper()")),
    "15": f"n = 0\nwhile front_is_clear(): move(); n += 1\n{AROUND}\n"
    "for i in range(n - n // 2): move()\nput_beeper()",
    "16": "colors = ['blue', 'yellow', 'red']\n"
    + each_row(each_corner("paint_corner(colors[0])") + "colors.pop(0)\n"),
    "17": f"""while not corner_color_is("green"):
    if corner_color_is("red"): turn_left()
    if corner_color_is("blue"): {RIGHT}
    move()
put_beeper()""",
    "18": "row = 0\n"
    + each_row(
        "n = row; row += 1\n" + each_corner("paint_corner('white' if n % 2 else 'red'); n += 1")
    ),
    "18a": "while front_is_clear():\n    move()\n"
    "    if left_is_blocked() and right_is_blocked(): put_beeper()",
    "19": f"""def dive():
    if front_is_blocked(): {AROUND}; return
    move(); dive(); put_beeper()
    while beepers_present(): pick_beeper(); move(); put_beeper(); {AROUND}; move(); {AROUND}
    move()
dive()""",
    "20": each_corner(
        f"{COUNT}\nturn_left()\nfor i in range(n): move(); paint_corner('orange')\n"
        f"{AROUND}\n{TO_WALL}\nturn_left()"
    ),
    "20a": f"{COUNT}\nfor share in (n // 2, n // 2, n % 2):\n    move()\n"
    "    for i in range(share): put_beeper()",
    "21": f"{COUNT}\nwhile n:\n    move()\n    if n % 2: put_beeper()\n    n //= 2",
    "21a": "row = ''\n"
    + each_corner(f"{COUNT}\nrow += str(n)")
    + f"turn_left(); move(); turn_left()\n{TO_WALL}\n{AROUND}\nfor digit in row:\n"
    "    for i in range(int(digit)): put_beeper()\n    if front_is_clear(): move()",
    "23a": "while True:\n    turn_right()\n    while not try_move(): turn_left()",
    "25": "while not on_flag():\n    turn_right()\n"
    "    while shark_ahead() or not try_move(): turn_left()",
    "26": """while not on_flag():
    if right_is_clear(): turn_right(); move()
    elif front_is_clear(): move()
    elif left_is_clear(): turn_left(); move()
    else: turn_around(); move()""",
    "26a": f"{TO_WALL}\nput_beeper()",
    "27": f"n = 0\nwhile no_beepers_present(): move(); n += 1\npick_beeper(); {AROUND}\n"
    "for i in range(n): move()",
    "28": "piles = []\n"
    + each_corner(f"{COUNT}\npiles.append(n)")
    + "turn_left(); move(); turn_left()\nfor n in piles:\n"
    "    for i in range(n): put_beeper()\n    if front_is_clear(): move()",
    "29": SEARCH,
    "29a": """x = y = 0
while True:
    if beepers_present(): pick_beeper()
    if left_is_clear(): turn_left()
    elif right_is_clear(): turn_right()
    x += facing_east() - facing_west(); y += facing_north() - facing_south()
    move()
    if x == y == 0: break""",
    "30": SEARCH,
    "32": """color = "red"
while key := next_key():
    if key == "a": paint_corner(color); continue
    if key == "b": color = {"red": "green", "green": "blue"}.get(color, "red"); continue
    there = {"up": facing_north, "down": facing_south, "left": facing_west}.get(key, facing_east)
    while not there(): turn_left()
    try_move()""",
}
