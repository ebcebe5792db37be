"""Opens a page for the person at the terminal."""

import os
import sys
import webbrowser

from karel_sim.window import has_screen


def open_in_browser(address: str) -> None:
    # Without a screen, webbrowser would start a text browser in this very terminal.
    if "BROWSER" in os.environ or (has_screen() and sys.stdout.isatty()):
        webbrowser.open(address)
