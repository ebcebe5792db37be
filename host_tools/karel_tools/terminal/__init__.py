"""The person at the terminal: writing to them, in their language, and opening their browser."""
