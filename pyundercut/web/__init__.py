"""Undercut in a browser: the page of emu.web, with tabs for the game and the lessons.

site.py says what it is made of. The other modules run in the browser, behind `page`.
"""
