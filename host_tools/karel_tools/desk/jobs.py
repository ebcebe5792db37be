"""What the desk's page may ask of its own worker, which keeps the class between two calls."""

from collections.abc import Callable
from typing import Any

from karel_tools.desk import units
from karel_tools.desk.marking import Marking

_MARKING = Marking()

JOBS: dict[str, Callable[..., dict[str, Any]]] = {
    job.__name__: job
    for job in (
        units.unit_zip,
        units.open_unit,
        units.hand_out,
        _MARKING.begin,
        _MARKING.start,
        _MARKING.resume,
        _MARKING.finish,
        _MARKING.check_adjustment,
        _MARKING.feedback_zip,
        _MARKING.feedback_to_print,
    )
}
