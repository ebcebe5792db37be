"""Runs someone else's program in WebAssembly, with its own files and nothing of this computer's."""

from karel_sim.sandbox.building import prepare_sandbox
from karel_sim.sandbox.programs import run_sealed

__all__ = ["prepare_sandbox", "run_sealed"]
