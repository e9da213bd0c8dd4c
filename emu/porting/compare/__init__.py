"""Gives a listing and a port the same keys, and tells bugs from wording. Start at `comparison`."""
