"""What each command does and each sensor answers, and what a command says when it cannot."""

import pytest

import karel
from karel import maze, stanfordkarel
from karel.engine.errors import KarelError, PuzzleError
from karel.engine.layout import EAST, NORTH, SOUTH, WEST
from karel.engine.vocabulary import COMMANDS, SENSORS
from tests.engine.scripting import do, ending
from tests.making import puzzle, scene, start


def test_every_name_in_the_vocabulary_is_offered():
    assert all(callable(getattr(maze, name)) for name in COMMANDS + SENSORS)
    assert not hasattr(karel, "turn_right")


@pytest.mark.parametrize("picture", [">", ">#", "> ", ">S"])
def test_what_blocks_a_move(picture):
    start(puzzle(picture))
    assert karel.front_is_blocked()
    with pytest.raises(karel.FrontIsBlocked):
        karel.move()
    assert maze.try_move() is False
    assert maze.hit_wall()


@pytest.mark.parametrize("walls", [{"0, 0": ["east"]}, {"1,0": ["West"]}])
@pytest.mark.parametrize("picture", [">.", ".<"])
def test_a_thin_wall_blocks_both_ways(picture, walls):
    start(puzzle(scene(picture, walls=walls)))
    assert not karel.front_is_clear()


def test_left_and_right_are_karels_own():
    start(puzzle("#/>/."))
    assert (karel.left_is_clear(), karel.right_is_clear()) == (False, True)
    assert (karel.left_is_blocked(), karel.right_is_blocked()) == (True, False)
    karel.turn_left()
    assert karel.facing_north() and karel.not_facing_east() and not karel.not_facing_north()


def test_a_counted_bag_runs_out():
    start(puzzle(scene(">", bag=1)))
    karel.put_beeper()
    with pytest.raises(karel.NoBeepersInBag):
        karel.put_beeper()


def test_an_infinite_bag_never_does():
    world = start(puzzle(scene(">", bag="infinite")))
    for _ in range(300):
        karel.put_beeper()
    assert karel.beepers_in_bag()
    assert world.beepers[0] == 300


def test_an_unstated_bag_counts_picks():
    start(puzzle(scene(">", beeper_counts={"0, 0": 2})))
    karel.pick_beeper()
    karel.pick_beeper()
    assert karel.beepers_in_bag() == 2
    assert stanfordkarel.beepers_in_bag() is True


def test_paint_takes_any_spelling_and_blank_erases():
    start(puzzle(">"))
    assert karel.corner_color_is("") and not karel.corner_color_is("white")
    karel.paint_corner("Dark Gray")
    assert karel.corner_color_is(stanfordkarel.DARK_GRAY)
    karel.paint_corner(stanfordkarel.BLANK)
    assert karel.corner_color_is("")
    with pytest.raises(ValueError, match="red"):
        karel.paint_corner("rde")


def test_the_colour_names_are_adafruits_sixteen():
    assert " ".join(karel.COLOR_NAMES) == (
        "white black red orange yellow green blue purple pink light_gray gray brown dark_green "
        "turquoise dark_blue dark_red"
    )


def test_sharks_are_sensed_ahead_and_by_distance():
    start(puzzle("..S/>.."))
    assert (maze.shark_ahead(), maze.distance_to_shark()) == (False, 3)
    start(puzzle(">."))
    assert maze.distance_to_shark() is None


@pytest.mark.parametrize(
    ("command", "moves"),
    [
        *[
            ("move()", 2),
            ("try_move()", 2),
            ("turn_left(); try_move()", 0),
            ("paint_corner('')", 0),
        ],
        *[(f"{name}()", 0) for name in ("turn_left", "turn_right", "turn_around")],
        *[(f"{name}()", 0) for name in ("put_beeper", "pick_beeper", "mark", "unmark")],
    ],
)
def test_each_command_is_one_action(command, moves):
    data = puzzle(scene(">..", beeper_counts={"0, 0": 2}))
    world = ending(data, f"{command}; {command}").world
    assert (world.actions, world.moves) == (2 * command.count("("), moves)


@pytest.mark.parametrize(
    ("turn", "directions"),
    [
        ("turn_left", [NORTH, WEST, SOUTH, EAST]),
        ("turn_right", [SOUTH, WEST, NORTH, EAST]),
        ("turn_around", [WEST, EAST, WEST, EAST]),
    ],
)
def test_turning(turn, directions):
    world = start(puzzle(">"))
    assert [getattr(maze, turn)() or world.direction for _ in directions] == directions


def test_try_move_says_whether_it_moved():
    start(puzzle(">."))
    assert maze.hit_wall() is False
    assert [(maze.try_move(), maze.hit_wall()) for _ in "12"] == [(True, False), (False, True)]


def test_beepers_pass_one_at_a_time_between_the_bag_and_a_byte_for_each_corner():
    data = puzzle(scene(">", bag=5, beeper_counts={"0, 0": 5}))
    world = ending(data, "pick_beeper(); pick_beeper(); put_beeper()").world
    assert (world.bag, world.beepers, type(world.beepers)) == (6, b"\4", bytearray)


def test_an_endless_bag_stays_endless():
    start(puzzle(scene(">", bag="infinite")))
    do("put_beeper(); pick_beeper()")
    assert maze.beepers_in_bag() == float("inf")


@pytest.mark.parametrize(
    ("picture", "command", "code"),
    [
        (".>#", "move", "blocked"),
        (".>S", "move", "shark"),
        (".>", "pick_beeper", "no_beeper"),
        (".>", "put_beeper", "empty_bag"),
    ],
)
def test_a_command_that_fails_says_where_and_what_to_try(picture, command, code):
    start(puzzle(scene(picture, bag=0)))
    with pytest.raises(KarelError) as caught:
        getattr(maze, command)()
    what, hint = caught.value.message, caught.value.hint
    assert (what.code, hint.code) == (f"error.{code}", f"error.{code}_hint")
    assert (what.values["corner"], str(what.values["direction"])) == ("(1, 0)", "east")


def test_next_key_gives_the_worlds_keys_afresh_in_each_run_and_is_no_action():
    world = start(puzzle(scene(">.", keys=["Up", "a"])))
    assert [karel.next_key() for _ in range(4)] == ["up", "a", None, None]
    assert (world.actions, world.fresh_copy().next_key()) == (0, "up")
    start(puzzle(">."))
    assert karel.next_key() is None


@pytest.mark.parametrize(
    ("keys", "said"), [(["up", "x"], r'keys\[1\]: "x" is not a press'), ("up", "Write a list")]
)
def test_keys_that_are_not_presses_are_refused(keys, said):
    with pytest.raises(PuzzleError, match=said):
        start(puzzle(scene(">.", keys=keys)))
