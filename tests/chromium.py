"""Starts the Chromium that this computer has."""

import os
import shutil
from contextlib import contextmanager

import pytest


@contextmanager
def chromium():
    names = (os.environ.get("KAREL_CHROMIUM", ""), "chromium", "chromium-browser", "google-chrome")
    path = next(filter(None, map(shutil.which, names)), None)
    if not path:
        pytest.skip("needs Chromium on the PATH, or in KAREL_CHROMIUM")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        # An imitated graphics card only costs time.
        options = ["--disable-gpu", "--disable-software-rasterizer"]
        with playwright.chromium.launch(executable_path=path, args=options) as browser:
            yield browser
