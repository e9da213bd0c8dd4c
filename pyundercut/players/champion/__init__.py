"""The champion learns every game here from the moves alone.

In each round it forecasts the opponent's move, and plays the best reply:

1. `precedents` and `evidence` find earlier rounds that followed the same moves as the coming one, and count
   what each side played, for several lengths of pattern and of memory. Counting its own moves shows the
   champion how it looks to an opponent that learns.
2. `hints` reduces each set of counts to single moves, such as "my likeliest move". It also allows for an
   opponent that thinks a step further ahead, as the contest bot Iocaine Powder does.
3. `replies` learns what the opponent plays after each hint, such as one below my likeliest move.
4. `regression` fits a softmax regression to all of that. This suits opponents that play partly at random.
5. `mixture` and `forecaster` blend the forecasts, trusting most those that have lately been right. One
   forecast is the equilibrium, which takes over when no other does better.
6. `player` plays the move that should gain most, or the equilibrium if no move is better than another. Early
   in rock-paper-scissors it tends to repeat its last move, to see how the opponent reacts.
"""

from pyundercut.players.champion.player import Champion

__all__ = ["Champion"]
