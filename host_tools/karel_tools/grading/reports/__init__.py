"""The results as files: pages for the teacher and each student, and data for other programs."""
