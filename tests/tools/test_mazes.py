import json
from collections import Counter
from itertools import pairwise

import networkx
import pytest
from PIL import Image

from karel.engine.layout import OPEN
from karel.maze import random_maze
from karel.mazes import Plot
from karel_sim import run_program
from karel_tools.mazes import generators
from tests.making import SOLUTIONS, program, save

CLASSIC = "4 x 5\n%e%%%\n%...%\n%.%.x\n%%%%%\n"
METHODS = ("backtrack", "shortest", "left-hand", "right-hand")


@pytest.fixture
def solve(invoke, tmp_path):
    def run(maze, *options):
        file = save(tmp_path / "maze.txt", maze) if isinstance(maze, str | bytes) else maze
        return invoke("maze", "solve", file, *options)

    return run


def graph_of(text):
    rows = text.split("\n")[1:-1]
    graph = networkx.grid_2d_graph(len(rows), len(rows[0]))
    ends = {rows[r][c]: (r, c) for r, c in graph}
    graph.remove_nodes_from([(r, c) for r, c in list(graph) if rows[r][c] == "%"])
    return graph, ends["e"], ends["x"]


@pytest.mark.parametrize(
    ("name", "method", "moves"),
    [
        ("maze2.txt", "shortest", 38),
        ("maze2.txt", "left-hand", 90),
        ("maze2.txt", "right-hand", 70),
        ("complex_maze_2.json", "shortest", 6),
        ("complex_maze_2.json", "left-hand", 60),
        ("cs50_maze1.txt", "shortest", 10),
        ("micromouse_aamc15.txt", "shortest", 33),
    ],
)
def test_the_samples_right_answers(solve, samples, name, method, moves):
    answer = json.loads(solve(samples / "mazes" / name, "--method", method, "--json").stdout)
    assert (answer["solved"], answer["moves"], len(answer["path"])) == (True, moves, moves + 1)


def test_the_left_hand_rule_takes_sixty_moves_in_sixty_four_turns(play, samples):
    body = """
    turns = 0
    while not on_flag():
        turns += 1
        if left_is_clear(): turn_left()
        elif front_is_blocked(): turn_right()
        if front_is_clear(): move()
    print(turns)
    """
    result = play(program(body, module="karel.maze"), samples / "mazes" / "complex_maze_2.json")
    assert (result.status, result.worlds[0].moves, result.output) == ("solved", 60, "64\n")


@pytest.mark.parametrize("name", ["maze2.txt", "cs50_maze1.txt", "micromouse_aamc15.txt"])
def test_each_sample_is_a_puzzle_too(samples, name):
    assert run_program(SOLUTIONS / "karel_ch30_big_maze.py", samples / "mazes" / name).solved


@pytest.mark.parametrize("algorithm", ["backtrack", "prim", "kruskal", "wilson"])
@pytest.mark.parametrize(
    ("size", "seed"), [("1x1", 0), ("1x7", 1), ("9x2", 2), ("8x8", 3), ("13x6", -4)]
)
def test_a_generated_maze_is_perfect_and_every_route_is_legal(
    invoke, solve, tmp_path, algorithm, size, seed
):
    for braid in ((), ("--braid", "1")):
        invoke(
            "maze",
            "generate",
            size,
            "--seed",
            seed,
            "--algorithm",
            algorithm,
            *braid,
            "-o",
            "m.txt",
        )
        text = (tmp_path / "m.txt").read_text()
        graph, entrance, way_out = graph_of(text)
        assert networkx.is_connected(graph)
        assert networkx.is_tree(graph) == (not braid or size.startswith("1x"))
        for method in METHODS:
            path = [
                tuple(at)
                for at in json.loads(solve(text, "--method", method, "--json").stdout)["path"]
            ]
            assert (path[0], path[-1]) == (entrance, way_out)
            assert all(graph.has_edge(*step) for step in pairwise(path))
            assert "hand" in method or len(set(path)) == len(path)
            if method == "shortest":
                assert len(path) - 1 == networkx.shortest_path_length(graph, entrance, way_out)


def test_the_route_is_printed_in_plus_signs_with_dead_ends_erased(solve):
    assert "%e%%%\n%+++%\n%.%+x\n%%%%%\n" in solve(CLASSIC).stdout


def test_the_default_tries_down_then_right(solve):
    path = json.loads(solve("e..\n...\n..x\n", "--json").stdout)["path"]
    assert path == [[0, 0], [1, 0], [2, 0], [2, 1], [2, 2]]


def test_the_solution_matrix(solve):
    assert (
        solve(CLASSIC, "--matrix")
        .stdout.replace(" ", "")
        .startswith("01000\n01110\n00011\n00000\n")
    )


def test_steps_show_the_dead_end_being_left(solve):
    assert "3. Dead end at row 2, column 1" in solve(CLASSIC, "--steps").stdout


def test_it_asks_for_the_file(invoke, tmp_path):
    save(tmp_path / "m.txt", CLASSIC)
    assert "%+++%" in invoke("maze", "solve", input="m.txt\n").stdout


@pytest.mark.parametrize("method", METHODS)
def test_no_way_through_is_an_answer(solve, method):
    done = solve("%%%%%%\n%e.%x%\n%..%%%\n%%%%%%\n", "--method", method, "--json")
    assert (done.returncode, json.loads(done.stdout)["solved"]) == (1, False)


@pytest.mark.parametrize(
    "text",
    [
        CLASSIC.replace("4 x 5\n", ""),
        CLASSIC.replace("4 x 5", "4X5"),
        CLASSIC.replace("4 x 5", "4 5"),
        "\ufeff\n" + CLASSIC.replace("\n", "  \r\n") + "\n\n",
        CLASSIC.encode("utf-16"),
        "#S###\n#   #\n# # E\n#####\n",
        "#A###\n#   #\n# # B\n#####\n",
        "#S###\n#...#\n#.#.G\n#####\n",
        "1,0,1,1,1\n1,0,0,0,1\n1,0,1,0,0\n1,1,1,1,1\n",
        "0 1 0 0 0\n0 1 1 1 0\n0 1 0 1 1\n0 0 0 0 0\n",
        "10111\n10001\n10100\n11111\n",
    ],
    ids=range(11),
)
def test_each_way_of_writing_it_gives_the_same_route(solve, text):
    assert (
        json.loads(solve(text, "--json").stdout)["path"]
        == json.loads(solve(CLASSIC, "--json").stdout)["path"]
    )


def test_a_matrix_without_doors_runs_from_corner_to_corner(solve):
    done = solve("1 0 0\n1 1 0\n0 1 1\n")
    assert (done.returncode, "0 as wall" in done.stdout + done.stderr) == (0, True)
    assert solve("1 0 0\n1 1 0\n0 1 1\n", "--wall", "1").returncode == 1


def test_posts_and_rails_have_thin_walls(solve):
    drawing = "+--+--+\n|S |G |\n+  +  +\n|     |\n+--+--+\n"
    assert json.loads(solve(drawing, "--json").stdout)["path"] == [[0, 0], [1, 0], [1, 1], [0, 1]]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (CLASSIC.replace("4 x 5", "5 x 4"), "line 1: The header"),
        (CLASSIC.replace("e", "%"), "no entrance"),
        (CLASSIC.replace("%...%", "%.e.%"), "line 3: This is a second entrance"),
        (CLASSIC.replace("%...%", "%.?.%"), "line 3"),
        ("e" + "." * 4001 + "x\n", "too large"),
    ],
    ids=range(5),
)
def test_a_broken_maze_gets_its_line(solve, text, words):
    done = solve(text)
    assert (done.returncode, words in done.stderr) == (2, True)


def test_generate_writes_each_format(invoke, tmp_path, monkeypatch):
    assert "─" in invoke("maze", "generate", "3x2", "--seed", 1).stdout
    monkeypatch.setattr("karel_tools.terminal.console.can_show", str.isascii)
    assert "+--" in invoke("maze", "generate", "3x2").stdout
    for name in ("m.png", "m.json"):
        invoke("maze", "generate", "6x4", "--seed", 7, "-o", name)
    with Image.open(tmp_path / "m.png") as picture:
        assert picture.width > picture.height > 100
    assert json.loads((tmp_path / "m.json").read_bytes())["input"] == random_maze(6, 4, 7)["input"]
    assert invoke("maze", "generate", "2001x2").returncode == 2


def test_a_count_makes_one_puzzle_of_different_mazes(invoke, tmp_path):
    invoke("maze", "generate", "4x4", "--seed", 1, "--count", 20, "-o", "m.json")
    result = run_program(SOLUTIONS / "karel_ch26_many_mazes.py", tmp_path / "m.json")
    assert result.solved
    assert len({bytes(start.layout.tiles) for start in result.puzzle.starts}) == 20


@pytest.mark.parametrize("header", ["", "5 x 5\n"])
def test_indentation_is_not_floor(solve, header):
    assert solve(header + "  #####\n  S # #\n  #####\n  E   #\n  #####\n").returncode == 1


@pytest.mark.parametrize("spaces", [7, 9])
def test_a_row_may_be_all_floor(solve, spaces):
    assert "6 moves" in solve(f"#######\n#S # E#\n{' ' * spaces}\n#######\n").stdout


def test_a_wall_that_stops_short_is_pointed_out(solve):
    done = solve("#######\n#S    #\n#####\n#E    #\n#######\n")
    assert "Line 3 is shorter" in done.stdout + done.stderr


def redrawn(wall, floor, start="S", goal="G"):
    return CLASSIC.removeprefix("4 x 5\n").translate(
        str.maketrans("%.ex", wall + floor + start + goal)
    )


def in_cells(text, separator, ending=""):
    rows = ([cell + ending * cell.isdigit() for cell in row] for row in text.split())
    return "".join(separator.join(row) + "\n" for row in rows)


@pytest.mark.parametrize(
    ("text", "reading"),
    [
        *((redrawn(wall, " "), f"Reading {wall} as wall") for wall in "*X+@■W"),
        (redrawn("X", "O"), "Reading O as floor"),
        (redrawn("#", "-"), "Reading - as floor"),
        (redrawn("#", "0"), "Reading 0 as floor"),
        (redrawn("#", ".", "M", "C"), "M as the entrance and C as the exit"),
        (redrawn("%", " ", "P", "G"), "P as the entrance"),
        (redrawn("1", "0", "p", "g"), "Reading 1 as wall"),
        (in_cells(redrawn("0", "1"), " "), "Reading 0 as wall"),
        (in_cells(redrawn("1", "0", "0", "0"), ",", ".0"), "Reading 1 as wall"),
        (in_cells(redrawn("1", "0", "0", "0"), " ", "."), "Reading 1 as wall"),
        (in_cells(redrawn("1", "0", "0", "0"), " ", ".000000e+00"), "Reading 1 as wall"),
        ("sep=;\n" + in_cells(redrawn("1", "0"), ";", ",00"), "Reading 1 as wall"),
        ("sep=|\r\n" + in_cells(redrawn("#", "."), "|"), ""),
        (in_cells(redrawn("1", "0"), ",", "E+00"), "Reading 1 as wall"),
        (redrawn("＃", "\u3000", "Ｓ", "Ｇ"), ""),
        ("4\n5\n" + redrawn("1", "0"), ""),
        (redrawn("#", " ").replace("\n", "\n\n"), ""),
        (redrawn("#", " ").replace("\n", "\n\n", 1), "Line 2 is blank"),
    ],
    ids=lambda value: ascii(value[:12]),
)
def test_other_peoples_mazes_say_how_they_were_read(solve, text, reading):
    answer = json.loads(solve(text, "--json").stdout)
    assert answer["path"] == [[0, 1], [1, 1], [1, 2], [1, 3], [2, 3], [2, 4]]
    assert reading in " ".join(answer.get("notes", ()))


@pytest.mark.parametrize(
    ("text", "moves"),
    [
        ("2\nS.\n#G\n", 2),
        ("3\n1 0 0\n1 1 0\n0 1 1\n", 4),
        ("10\n" + "1111111111\n" * 10, 18),
        ("10\n11\n", 2),
        ("e.x\n..x\n", 2),
        ("100,\n110,\n011,\n", 4),
        ("2\n+--+--+\n|r |c |\n+  +  +\n|     |\n+--+--+\n", 3),
        ("+--+--+\n|  |  |\n+  +  +\n|     |\n+--+--+\n", 2),
        ("3 x 3\nS #\n\n# E\n", 4),
        ("S 0 0\n1 1 0\n1 0 G\n", 4),
    ],
    ids=range(10),
)
def test_headers_and_ends(solve, text, moves):
    assert json.loads(solve(text, "--method", "shortest", "--json").stdout)["moves"] == moves


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("4\nS.\n#G\n", "line 1: The header"),
        ("9000 9000\n", "line 1: The maze is"),
        ("S 0\n1 G\n", "--wall 0 or --wall 1"),
        ("0 0 0 0 0\n0 S 1 G 0\n0 0 0 0 0\n", "--wall 0 or --wall 1"),
        ("## ##\n#S#E#\n\n## ##\n", "line 3: This line is blank"),
        ("+--+--+\n|     |\n+--+  +\n|  |  |\n+--+--+\n", "Mark the entrance with S"),
        ("####\n#  #\n####\n", "Mark the entrance with S"),
        ("%%%%%\n%P .%\n%. G%\n%%%%%\n", "Pacman"),
        ("type octile\nheight 2\nwidth 3\nmap\n@.T\n...\n", "Moving AI"),
        ("#S*#\n#*E#\n#..#\n", '"*" in column 3'),
    ],
    ids=range(10),
)
def test_a_maze_with_two_readings_or_none_is_refused(solve, text, words):
    done = solve(text)
    assert (done.returncode, words in done.stderr) == (2, True), done.stderr


def test_wall_settles_a_matrix_with_two_readings(solve):
    assert json.loads(solve("S 0\n1 G\n", "--wall", 0, "--json").stdout)["path"][1] == [1, 0]


@pytest.mark.parametrize("algorithm", ["backtrack", "prim", "kruskal", "wilson"])
@pytest.mark.parametrize(("width", "height"), [(1, 1), (1, 5), (6, 4), (101, 3)])
def test_the_steps_of_carving_make_the_maze(algorithm, width, height):
    plot = Plot(width, height)
    here = None
    for event, origin, cell in generators.carving_steps(width, height, 5, algorithm, 0.5):
        between = (origin + cell) // 2
        assert (plot.tiles[between] == OPEN) == (event in ("started", "backed_up"))
        assert event == "opened" or here in (None, origin)
        plot.tiles[between], here = OPEN, cell
    plot.open_doors()
    assert plot.tiles == generators.generate(width, height, 5, algorithm, 0.5).tiles


def test_generate_tells_its_steps_and_then_draws_the_same_maze(invoke):
    plain, told = (
        invoke("maze", "generate", "4x3", "--seed", 2, *more).stdout for more in ((), ["--steps"])
    )
    assert told.endswith(plain)
    assert (told.count("Carve "), told.count("back up to")) == (11, 11)


@pytest.mark.parametrize("size", ["150x1", "2x150", "150x3"])
def test_wilsons_maze_on_a_strip_is_perfect(invoke, tmp_path, size):
    invoke("maze", "generate", size, "--algorithm", "wilson", "--seed", 1, "-o", "m.txt")
    assert networkx.is_tree(graph_of((tmp_path / "m.txt").read_text())[0])


def test_growing_walls_makes_every_maze_equally_often(monkeypatch):
    monkeypatch.setattr(generators, "_STRIP_LENGTH", 0)
    monkeypatch.setattr(generators, "_STRIP_RATIO", 0)
    made = Counter(bytes(generators.generate(3, 2, seed, "wilson").tiles) for seed in range(3000))
    assert len(made) == 15
    assert all(150 < count < 250 for count in made.values())


@pytest.mark.parametrize("words", [["--braid=nan"], ["--braid", "NaN"], ["--braid", "inf"]])
def test_a_share_must_be_a_number(invoke, words):
    done = invoke("maze", "generate", "3x3", *words)
    assert (done.returncode, "--braid" in done.stderr) == (2, True)


def test_generate_keeps_only_a_file_that_it_did_not_make(invoke, tmp_path):
    save(tmp_path / "m.txt", "mine")
    said = [invoke("maze", "generate", "3x3", "--seed", seed, "-o", "m.txt") for seed in (1, 2)]
    assert ["m.txt.bak" in done.stderr for done in said] == [True, False]
    assert [path.read_text() for path in tmp_path.glob("*.bak")] == ["mine"]


def test_paths_drawn_in_dashes_and_bars_are_floor(invoke, tmp_path):
    maze = save(tmp_path / "m.txt", "#######\n#S--O##\n####|##\n#E--+##\n#######\n")
    assert "8 moves" in invoke("maze", "solve", maze).stdout
