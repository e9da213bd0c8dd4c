"""Proves a port: finds scripts that leave no gap, compares the two sides on them, and keeps them in a file.

`proof` reads and writes that file, and `changes` amends the listing as it says. `finding` searches as
`explore` does, and then `hunting` adds games that catch `mutants` of the listing. `proving` gives the
verdict.
"""
