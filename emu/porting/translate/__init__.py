"""Translates a listing into a Python program that a person could maintain.

1. `routines` decides what each function holds, `kinds` which variables are whole, and `names` their names.
2. `lowering` writes each statement as Python, in blocks that jump to one another (`graph`).
3. `scopes` makes each variable a local, a parameter or a global.
4. `untangling`, `structuring` and `tidying` turn the jumps into loops and branches (`tree`).
5. `assembling` puts the file together, with the `helpers` that it uses.
"""

from emu.porting.translate.assembling import Translation, translate

__all__ = ["Translation", "translate"]
