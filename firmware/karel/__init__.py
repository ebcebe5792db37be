"""Karel the robot: `from karel import *` gives every command and sensor, and `run`."""

from karel.device.host import BoardHost as _BoardHost
from karel.engine.colors import COLOR_NAMES as COLOR_NAMES
from karel.engine.errors import BeeperNotPresent as BeeperNotPresent
from karel.engine.errors import FrontIsBlocked as FrontIsBlocked
from karel.engine.errors import KarelError as KarelError
from karel.engine.errors import NoBeepersInBag as NoBeepersInBag
from karel.play.commands import *
from karel.play.running import menu as menu
from karel.play.running import open_puzzle as open_puzzle
from karel.play.running import run as run
from karel.play.session import session as _session

_session.reset(_BoardHost())

if __import__("sys").implementation.name == "cpython":
    from karel import hook as _hook

    _hook.on_import()
else:
    _session.host.adopt_script(__name__)
