"""The match around the Prices' program: its length, its opponents, its ending and its report.

A match is its terms, its seed and the picks so far. table.py sets one up from those, record.py stores them,
and following.py reads them from the Apple. It draws nothing: wrapper.py turns it into cards, which the
window, the terminal and the page all show.
"""
