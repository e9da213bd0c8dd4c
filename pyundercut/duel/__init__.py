"""Yi Shu-Xu's duel against five astronomers.

The rules are in astronomers.py (health), fight.py (hold, release and answer) and sitting.py (keys), and the
words in commentary.py. terminal.py shows them as text. The other files make up the window.
"""
