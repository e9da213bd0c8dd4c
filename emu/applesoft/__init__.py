"""Applesoft BASIC: its numbers, tokens and grammar, and a clean-room interpreter."""
