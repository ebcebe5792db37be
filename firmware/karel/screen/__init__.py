"""The board's screen. It watches the world, and never changes it.

The modules here run after each action, and stay in memory. Those in compose/ do not.
"""
