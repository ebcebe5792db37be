"""Builds what the screen shows. A board loads this for each new page, and then lets it go."""
