"""The name of every command and sensor."""

# In the order of the kinds in actions.py.
COMMANDS = (
    "move",
    "turn_left",
    "put_beeper",
    "pick_beeper",
    "turn_right",
    "turn_around",
    "try_move",
    "mark",
    "unmark",
    "paint_corner",
)

SENSORS = (
    "front_is_clear",
    "front_is_blocked",
    "left_is_clear",
    "left_is_blocked",
    "right_is_clear",
    "right_is_blocked",
    "beepers_present",
    "no_beepers_present",
    "beepers_in_bag",
    "no_beepers_in_bag",
    "facing_north",
    "not_facing_north",
    "facing_east",
    "not_facing_east",
    "facing_south",
    "not_facing_south",
    "facing_west",
    "not_facing_west",
    "corner_color_is",
    "hit_wall",
    "on_flag",
    "shark_ahead",
    "distance_to_shark",
    "front_is_marked",
    "next_key",
)

# What next_key() can give.
KEYS = ("up", "down", "left", "right", "a", "b")
