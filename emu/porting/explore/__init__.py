"""Finds scripts of keys that exercise a listing. `search.explore` is the way in."""
