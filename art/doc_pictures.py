"""Has the product make the pictures in docs/pictures. The pages need Chromium on the PATH.

Name some of board, chapters, debugger, editor and report to make only those.
"""

import shutil
import subprocess
import sys
import tempfile
from io import BytesIO
from pathlib import Path

from PIL import Image
from playwright.sync_api import Page, sync_playwright

from karel.messages import set_language
from karel_sim import run_program
from karel_sim.data import CHAPTERS
from karel_sim.live import LiveBoard
from karel_sim.pictures import gif_bytes
from karel_tools.course import chapters
from karel_tools.deploy.virtual_drive import fill_drive
from karel_tools.homework.assignments import open_exercise
from karel_tools.pages.worksheets import worksheets

FOLDER = Path(__file__).resolve().parent.parent / "docs" / "pictures"
SOLUTIONS = CHAPTERS / "solutions"
KAREL = [sys.executable, "-u", "-m", "karel_tools"]
# By chapter, a line of its model answer and a pupil's mistake there.
SLIPS = {
    "karel_ch09_lamps": ("it.\n    put_beeper()", "it."),
    "karel_ch11_potholes": ("put_beeper()", "pass"),
    "karel_ch12_switches": ("while front_is_clear()", "while True"),
}
_GAP = 8
_ROW_1, _ROW_2, _DRIVE, _BACK = (100, 45), (100, 80), (300, 175), (300, 220)
_MOVE, _LEFT, _PICK, _STOP_DRIVING, _SEARCH = (
    (260, 45),
    (260, 90),
    (260, 130),
    (260, 220),
    (300, 115),
)
# To the course's list, to driving by hand, and to a maze.
_MENU_TAPS = (
    [_ROW_1],
    [_ROW_1, _DRIVE, _MOVE, _PICK, _MOVE, _LEFT],
    [_STOP_DRIVING, _BACK, _BACK, _ROW_2, _SEARCH],
)


def solution(name: str) -> str:
    return (SOLUTIONS / f"{name}.py").read_text(encoding="utf-8")


def save(image: Image.Image, name: str) -> None:
    image.quantize(dither=Image.Dither.NONE).save(FOLDER / name, optimize=True)


def board_pictures(page: Page, scratch: Path) -> None:
    film = gif_bytes(run_program(SOLUTIONS / "karel_ch01.py"))
    (FOLDER / "demo.gif").write_bytes(film)
    sources = (
        solution("karel_ch22_turtle"),
        solution("karel_ch07_harvest").replace("pick_beeper()", "pass", 1),
        solution("karel_ch24_fish").replace("try_move()", "move()"),
    )
    strip = Image.new("RGB", (3 * (320 + _GAP) - _GAP, 240), "white")
    for number, source in enumerate(sources):
        (scratch / "code.py").write_text(source, encoding="utf-8")
        strip.paste(run_program(scratch / "code.py").screenshot(), (number * (320 + _GAP), 0))
    save(strip, "endings.png")
    fill_drive(scratch / "drive", "pyportal")
    strip = Image.new("RGB", (len(_MENU_TAPS) * (320 + _GAP) - _GAP, 240), "white")
    with LiveBoard(scratch / "drive", on_demand=True) as board:
        for number, taps in enumerate(_MENU_TAPS):
            for point in taps:
                board.wait(1)
                board.tap(*point)
            board.wait(4)
            strip.paste(board.picture(), (number * (320 + _GAP), 0))
    save(strip, "menu.png")


def chapter_pictures(page: Page, scratch: Path) -> None:
    """The start and the goal, as the worksheet has them."""
    for chapter in chapters():
        page.goto("about:blank")  # A page runs each module only once.
        page.set_content(worksheets([open_exercise(chapter.path)], chapter.stem))
        page.wait_for_selector("body.drawn")
        page.add_style_tag(content=".pictures { width: max-content; padding: 6px; }")
        shot = page.locator(".pictures").first.screenshot()
        save(Image.open(BytesIO(shot)).convert("RGB"), f"{chapter.stem}.png")


def debugger_picture(page: Page, scratch: Path) -> None:
    program, output = SOLUTIONS / "karel_ch29_backtrack.py", scratch / "debug.html"
    subprocess.run([*KAREL, "debug", program, "-o", output, "--lang", "en"], check=True)
    page.goto(output.as_uri())
    page.wait_for_selector("#listing .current")
    page.fill("#slider", "133")
    page.locator("#slider").blur()
    page.screenshot(path=FOLDER / "debugger.png")


def editor_picture(page: Page, scratch: Path) -> None:
    puzzle = shutil.copy(CHAPTERS / "karel_ch20_bar_chart.json", scratch / "bar_chart.json")
    answer = shutil.copy(SOLUTIONS / "karel_ch20_bar_chart.py", scratch)
    command = [*KAREL, "edit", str(puzzle), "--solution", answer, "--no-browser", "--lang", "en"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as editor:
        try:
            assert editor.stdout
            page.goto(editor.stdout.readline().split()[-1])
            page.wait_for_selector("#preview[src]")
            page.screenshot(path=FOLDER / "editor.png")
        finally:
            editor.kill()


def report_pictures(page: Page, scratch: Path) -> None:
    """A homework of three chapters, as the teacher sees it and as one student does."""
    (scratch / "week3").mkdir()
    for place, (name, slip) in enumerate(SLIPS.items(), 2):
        shutil.copy(CHAPTERS / f"{name}.json", scratch / "week3")
        for number in range(1, 8):
            folder = scratch / "class" / f"student_{number}"
            folder.mkdir(parents=True, exist_ok=True)
            source = solution(name) if number % place else solution(name).replace(*slip, 1)
            (folder / f"{name}.py").write_text(source, encoding="utf-8")
    options = ["--assignment", "week3", "-o", "out", "--lang", "en"]
    subprocess.run([*KAREL, "grade", "class", *options], cwd=scratch, check=True)
    page.goto((scratch / "out" / "report.html").as_uri())
    page.screenshot(path=FOLDER / "report.png")
    page.goto((scratch / "out" / "feedback" / "student_2.html").as_uri())
    page.wait_for_selector(".pictures.drawn")
    page.screenshot(path=FOLDER / "feedback.png")


PICTURES = {
    "board": board_pictures,
    "chapters": chapter_pictures,
    "debugger": debugger_picture,
    "editor": editor_picture,
    "report": report_pictures,
}


def main() -> None:
    set_language("en")
    FOLDER.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": 1280, "height": 720})
        for name in sys.argv[1:] or PICTURES:
            PICTURES[name](page, Path(scratch))


if __name__ == "__main__":
    main()
