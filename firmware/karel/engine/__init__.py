"""The rules of the world. Nothing here needs a screen or any other hardware."""
