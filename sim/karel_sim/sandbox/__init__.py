"""Runs someone else's program in WebAssembly, with its own files and nothing of this computer's."""

from karel_sim.sandbox.building import prepare_sandbox
from karel_sim.sandbox.contents import sandbox_files
from karel_sim.sandbox.own_files import files_in, helper_modules
from karel_sim.sandbox.programs import run_sealed, run_unasked

__all__ = [
    "files_in",
    "helper_modules",
    "prepare_sandbox",
    "run_sealed",
    "run_unasked",
    "sandbox_files",
]
