"""CircuitPython's built-in modules. Each answers for whichever board is switched on."""
