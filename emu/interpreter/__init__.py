"""The clean-room Applesoft interpreter. docs/architecture.md follows a statement through it."""
