"""The small functions that a port may need. They are never run here: `picking` copies those that a port uses.

`exact` and `trapping` have other forms of some of the names in `plain`.
"""
