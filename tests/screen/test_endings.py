from pathlib import Path

import pytest

from karel import messages
from karel.device.profiles import PROFILES
from karel_sim.board.panel import as_shown
from karel_sim.board.virtual_board import VirtualBoard
from karel_sim.messages import templates
from karel_tools.course import chapters
from tests.making import CHAPTER_1, program, puzzle

ENDINGS = {
    "solved": program(CHAPTER_1),
    "unsolved": program("move()"),
    "error": program("pick_beeper()"),
    "limit": program("while True: turn_left()"),
    "no world": "def main(:",
}


@pytest.mark.parametrize("board", PROFILES)
def test_endings_differ_in_shape_and_not_only_in_colour(play, board):
    shapes = set()
    for source in ENDINGS.values():
        picture = play(source, board=board, max_actions=20).screenshot()
        assert picture.size == PROFILES[board][:2]
        corner = picture.crop((0, 0, 100, 24))
        paper = corner.getpixel((0, 0))
        pixels = (corner.getpixel((x, y)) for x in range(100) for y in range(24))
        shapes.add(tuple(pixel == paper for pixel in pixels))
    assert len(shapes) == len(ENDINGS)


@pytest.mark.parametrize("board", PROFILES)
def test_the_banner_covers_the_whole_status_line(play, board):
    picture = play(ENDINGS["solved"], board=board).screenshot()
    bottom = 47 if picture.width >= 480 else 23
    corners = {picture.getpixel((x, y)) for x in (0, picture.width * 4 // 5) for y in (0, bottom)}
    assert corners == {as_shown(0x30D070)}


@pytest.mark.parametrize(
    ("lang", "text", "drawn"),
    [
        ("ja", {"en": "Pile up", "ja": "積み上げよう"}, "積み上げよう"),
        ("es", "Niño", "Niño"),
        ("ja", {"en": "Pile up", "ja": "쌓아 올리자"}, "Pile up"),
        ("en", "쌓아 올리자", "fallback"),
    ],
)
def test_text_that_the_font_lacks_is_never_blank(lang, text, drawn):
    messages.set_language(lang)
    with VirtualBoard():
        from karel.screen.lettering import wording

        assert wording(text, "fallback") == drawn


def test_a_program_that_calls_main_itself_is_told_of_the_other_worlds(show):
    from karel import circuitpythonkarel as guide

    _, screen = show(puzzle(">"))
    guide.world.load_state(puzzle(">", more_worlds=[puzzle(">.")]))
    assert "Only world 1 of 2" in str(screen.pages.notices[0])
    assert guide.world.check_goal_state() is True
    assert screen.pages.ending.status == "finished"


@pytest.mark.parametrize("lang", ["es", "ja"])
def test_the_font_has_every_letter_of_the_course_and_the_boards_messages(lang):
    texts = [file.read_text("utf-8") for file in Path(messages.FOLDER, lang).glob("*.txt")]
    for one in (each.load() for each in chapters()):
        texts += [text[lang] for text in (one.title, one.task, one.lesson, *one.hints)]
    with VirtualBoard():
        from karel.screen.glyphs import is_drawable

        assert [each for each in set("".join(texts)) if not is_drawable(each * 2)] == []


@pytest.mark.parametrize("lang", messages.languages())
def test_each_buttons_word_fits_on_it(lang):
    with VirtualBoard():
        from karel.screen.lettering import cells

        assert max(map(cells, templates(lang, "button").values())) == 6
