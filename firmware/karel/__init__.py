"""Karel the robot: `from karel import *` gives every command and sensor, and `run`."""

from karel.engine.colors import COLOR_NAMES as COLOR_NAMES
from karel.engine.commands import *
from karel.engine.errors import BeeperNotPresent as BeeperNotPresent
from karel.engine.errors import FrontIsBlocked as FrontIsBlocked
from karel.engine.errors import KarelError as KarelError
from karel.engine.errors import NoBeepersInBag as NoBeepersInBag
from karel.engine.play import run as run
from karel.engine.sensors import *
