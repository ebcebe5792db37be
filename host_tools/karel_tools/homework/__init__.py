"""Making work to set: assignments, handouts, goals, and checking and converting puzzles."""
