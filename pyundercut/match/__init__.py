"""The match around the Prices' program: its length, its opponents, its ending and its report.

It draws nothing. wrapper.py turns it into cards, which the window, the terminal and the page all show.
"""
