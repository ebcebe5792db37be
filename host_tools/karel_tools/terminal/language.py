"""Chooses the language of the command's messages."""

import ctypes
import locale
import os
import sys

from karel import messages
from karel_tools.terminal import console

_VARIABLES = ("KAREL_LANG", "LC_ALL", "LC_MESSAGES", "LANG")


def use_language(asked: str | None) -> None:
    """The language asked for, else the user's own. English where the console cannot show it."""
    messages.set_language(asked or _users_language())
    if not console.prepare_for(messages.say("cli.letters")):
        messages.set_language(messages.ENGLISH)
        if asked:
            console.warn(messages.Message("cli.cannot_show", language=asked))


def _users_language() -> str:
    for variable in _VARIABLES:
        if os.environ.get(variable):
            return os.environ[variable].split(".")[0]
    if sys.platform == "win32":
        return locale.windows_locale.get(ctypes.windll.kernel32.GetUserDefaultUILanguage(), "")
    return messages.ENGLISH
