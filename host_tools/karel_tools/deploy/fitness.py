"""Whether a board can take Karel at all, and what its owner should know if it can."""

import re

from karel.device.profiles import BUTTONS_SETTING, PROFILES, named_controls
from karel.engine.errors import InputError
from karel.messages import Message
from karel_tools.deploy.drive_files import SETTINGS, DriveFiles, text_setting
from karel_tools.deploy.library import checked_versions, takes_mpy

OLDEST_VERSION = 9
BOOTLOADER_FILE = "INFO_UF2.TXT"
# The chip of every "M0" board.
_TINY_CHIP = re.compile(r"sam[dr]21", re.IGNORECASE)
_TINY_KILOBYTES = 32
# CircuitPython names a Fruit Jam's buttons from 9.2.6 on.
_JAM_WITHOUT_BUTTONS = re.compile(r"9\.([01]\.\d+|2\.[0-5])\b")


def refuse_unfit(drive: DriveFiles) -> None:
    boot = drive.boot
    names = {name.lower(): name for name in drive.entries("") or ()}
    if BOOTLOADER_FILE.lower() in names and not boot.version:
        raise InputError(Message("deploy.bootloader", file=drive.shown(BOOTLOADER_FILE)))
    # Before the version, since no update would help.
    if _TINY_CHIP.search(boot.chip) or "m0" in boot.board_id.split("_"):
        board = boot.board or boot.board_id
        raise InputError(Message("deploy.too_small", board=board, size=_TINY_KILOBYTES))
    if (boot.major or OLDEST_VERSION) < OLDEST_VERSION:
        raise InputError(Message("deploy.too_old", version=boot.version, oldest=OLDEST_VERSION))
    for name, code in (("code.txt", "deploy.code_txt"), ("code.py.txt", "deploy.code_py_txt")):
        if name in names:
            raise InputError(Message(code, file=drive.shown(names[name])))


def board_warnings(drive: DriveFiles) -> list[Message]:
    """A plain folder is no board yet, and gets none."""
    boot, warnings = drive.boot, []
    if boot.version and not takes_mpy(boot.version):
        warnings.append(Message("deploy.unchecked", version=boot.version, **checked_versions()))
    pins = text_setting(drive.read(SETTINGS) or b"", BUTTONS_SETTING)
    if named_controls(pins, None):
        return warnings
    if pins:
        warnings.append(Message("deploy.odd_buttons", pins=pins))
    if (boot.version or boot.board_id) and boot.board_id not in PROFILES:
        warnings.append(Message("deploy.no_controls", board=boot.board or boot.board_id))
    elif boot.board_id == "adafruit_fruit_jam" and _JAM_WITHOUT_BUTTONS.match(boot.version):
        warnings.append(Message("deploy.controls_need_update", version="9.2.6"))
    return warnings
