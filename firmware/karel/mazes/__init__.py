"""Makes mazes. A board and a laptop run this same code, and get the same maze."""
