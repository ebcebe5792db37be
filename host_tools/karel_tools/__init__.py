"""The `karel` command: what a student or a teacher does on a laptop."""
