"""The command's door to `grading`: the sandbox on every processor, and the folder of reports."""
