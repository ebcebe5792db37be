"""The sixteen inks, and the colour that each theme gives them.

An ink is one character, so that a pixel map is a picture in the source too.
"""

CLEAR = "."  # Transparent. Its colour is the floor's.
VOID = "_"
FENCE = "|"  # The firmware's thin walls, and the deepest shade of a solid wall.
GRID = ":"
OUTLINE = "#"
WHITE = "o"
STEEL = "s"
BODY = "b"
SHADE = "B"
ACCENT = "a"
RED = "r"
GOLD = "y"
GLOW = "g"
WALL = "w"
WALL_LIGHT = "l"
TRAIL = "t"

# One row for each palette index. The firmware relies on the first three.
_COLOURS = {
    #       robot     turtle    fish
    CLEAR: (0xE3E9F0, 0xF3E3B5, 0xBCE6F2),
    VOID: (0x1C2438, 0x182E28, 0x0F2A47),
    FENCE: (0x9C4436, 0x25683C, 0x5A4A8C),
    GRID: (0xCAD3E0, 0xE2CE98, 0xA0D5E8),
    OUTLINE: (0x171B2E, 0x1F2418, 0x14203C),
    WHITE: (0xFFFFFF, 0xFFFFFF, 0xFFFFFF),
    STEEL: (0x8496B0, 0x8496B0, 0x7389A8),
    BODY: (0x45B0FA, 0x9CE05A, 0xFF8A24),
    SHADE: (0x2673D1, 0x9A5226, 0x9A5226),
    ACCENT: (0xFF9020, 0xE09A3E, 0xFFD0E6),
    RED: (0xEC3B45, 0xEC3B45, 0xE4502A),
    GOLD: (0xFFDC45, 0xFFDC45, 0xFFDC45),
    GLOW: (0x22CC88, 0xFF6F9C, 0xF2619F),
    WALL: (0xCF6F52, 0x3A9048, 0x7F70B4),
    WALL_LIGHT: (0xE69672, 0x62B455, 0xA497D2),
    TRAIL: (0x9660E8, 0xC4A068, 0x2F7FC4),
}

INDEX = {ink: index for index, ink in enumerate(_COLOURS)}
ROBOT, TURTLE, FISH = zip(*_COLOURS.values(), strict=True)
