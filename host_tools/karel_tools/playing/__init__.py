"""What `karel run` and `karel demo` do: play a program, and tell how it went."""
