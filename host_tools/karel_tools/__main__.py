"""`python -m karel_tools` is the `karel` command, for a computer where that is not on the PATH."""

import os
import sys

# A student's code.py or random.py in the working folder must not hide Python's own.
if sys.path[0] in ("", os.getcwd()):
    del sys.path[0]

from karel_tools.cli import main

main()
