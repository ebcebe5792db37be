"""The memory that outlasts a power cut, and the type of a pin."""

from typing import Any

from karel_sim.board import power
from karel_sim.board.wiring import Pin

__all__ = ["Pin", "nvm"]


class ByteArray:
    """Unlike a bytearray, it cannot change its length or be looped over."""

    __iter__ = None

    def __len__(self) -> int:
        return len(power.current().nvm)

    def __getitem__(self, index: Any) -> Any:
        return power.current().nvm[index]

    def __setitem__(self, index: Any, value: Any) -> None:
        memory = power.current().nvm
        if isinstance(index, slice) and len(memory[index]) != len(value):
            raise ValueError("Slice and value different lengths.")
        memory[index] = value


nvm = ByteArray()
