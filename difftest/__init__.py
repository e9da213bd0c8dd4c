"""Runs generated programs on a real ROM and on the built-in interpreter, and shrinks any that differ."""
