"""The `karel` command: what a student or a teacher does on a laptop."""

import karel_sim  # noqa: F401  It adds the laptop's messages.
