"""The entries of a trace. Each is one int: a kind in the low bits, a value above them."""

KIND_BITS = 4
KIND_MASK = 15

# What Karel does. Each counts as one action.
MOVE = 0
TURN_LEFT = 1
PUT_BEEPER = 2
PICK_BEEPER = 3
TURN_RIGHT = 4
TURN_AROUND = 5
TRY_MOVE = 6
MARK = 7
UNMARK = 8
PAINT_CORNER = 9  # The value is the colour's code.

# The sound that each of these makes on a board.
BEEPS = {PUT_BEEPER: "put_beeper", PICK_BEEPER: "pick_beeper"}

# What else a replay must know.
FORBIDDEN = 10  # The value is an index into rules.forbid.
SET_CORNER = 11
SET_DIRECTION = 12
SET_BAG = 13
SET_BAG_LIMIT = 14
BROKEN_EARLIER = 15  # Before the puzzle was loaded again. by_hand.py packs the value.


def encode(kind: int, value: int) -> int:
    return value << KIND_BITS | kind
