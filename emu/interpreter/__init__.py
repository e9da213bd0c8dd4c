"""The clean-room Applesoft interpreter. docs/develop/architecture.md follows a statement through it."""
