"""Finds a few scripts of keys that exercise a listing. `search.explore` is the way in.

1. A *turn* is one answer and all that runs until the next question. It keeps a snapshot, so any game can be
   played on from any of its turns (`turns`).
2. A *goal* is a step from one statement to the next, or an outcome of a comparison or a sum (`probes`).
3. A *lead* is a turn that met a new goal or came closest to one (`leads`). The search picks a lead and plays
   on from near it, again and again, until the effort is spent or nothing more is being found (`search`).
4. Answers are guessed (`answers`) from what the listing shows (`clues`), and then aimed at the comparisons
   that they ran into (`corrections`). Absurd ones are tried only in the second half.
5. Of the thousands of games played, a few of the plainest that meet every goal become scripts (`choosing`).

Effort is counted in work, and every choice comes from one seeded generator, so any computer gets the same
scripts. Each heuristic is a named *pass* (`passes`). To add one, put it in a table, give it a puzzle in
test_passes.py, and measure it with `python -m benchmarks.porting --without NAME`.
"""
