"""Writes a round robin's results as a table for people, as JSON and as CSV."""

import csv
import io
import json
import shutil
import sys
from math import ceil

from emu.host import spreadsheet_text
from emu.text import counted
from pyundercut.arena.results import Estimate, Results
from pyundercut.tables import aligned


def terms(results: Results) -> str:
    games, rounds = counted(results.games, "game"), counted(results.game.rounds, "round")
    return f"{games} of {results.game.name} for each pair, {rounds} a game, seed {results.seed}"


def as_table(results: Results) -> str:
    """Show each player against each other, best first, as a grid if one fits, or else a pair a line."""
    heading = f"{terms(results)}\nMean margin a game" + (
        ", with its 95% interval" if results.games > 1 else ""
    )
    if len(results.names) == 2:
        return f"{heading}\n\n{_pairs(results)}"
    for grid in (_grid(results), _narrow_grid(results)):
        if max(map(len, grid.splitlines())) <= shutil.get_terminal_size().columns:
            return f"{heading}\n\n{grid}"
    return f"{heading}\n\n{_standings(results)}\n\n{_pairs(results)}"


def _row(results: Results, player: int) -> list[Estimate | None]:
    """List a player's margin overall, then against each other in the order of the ranking."""
    margins = (
        results.tallies[player, other].margin if other != player else None for other in results.ranking()
    )
    return [results.overall(player), *margins]


def _grid(results: Results) -> str:
    ranking = results.ranking()
    rows = [["", "overall", *(f"v {results.names[opponent]}" for opponent in ranking)]]
    for player in ranking:
        rows.append(
            [results.names[player], *(_shown(cell) if cell else "" for cell in _row(results, player))]
        )
    return aligned(rows)


def _narrow_grid(results: Results) -> str:
    """Lay out the grid in whole points, with opponents by number and each interval under its margin."""
    ranked = list(enumerate(results.ranking(), 1))
    rows = [["", "overall", *(f"v {rank}" for rank, _ in ranked)]]
    for rank, player in ranked:
        cells = _row(results, player)
        rows.append(
            [f"{rank} {results.names[player]}", *(f"{cell.mean:+z.0f}" if cell else "" for cell in cells)]
        )
        if results.games > 1:
            rows.append(
                ["", *(f"{_plus_or_minus()}{ceil(cell.interval or 0)}" if cell else "" for cell in cells)]
            )
    return aligned(rows)


def _standings(results: Results) -> str:
    rows = [[results.names[player], _shown(results.overall(player))] for player in results.ranking()]
    return aligned([["player", "overall"], *rows])


def _pairs(results: Results) -> str:
    ranking = results.ranking()
    rows = [["player", "opponent", "margin", "won", "drawn", "lost"]]
    for rank, player in enumerate(ranking):
        for opponent in ranking[rank + 1 :]:
            tally = results.tallies[player, opponent]
            counts = map(str, (tally.wins, tally.draws, tally.losses))
            rows.append([results.names[player], results.names[opponent], _shown(tally.margin), *counts])
    return aligned(rows, left=2)


def _shown(estimate: Estimate) -> str:
    return f"{estimate.mean:+z.1f}" + (
        "" if estimate.interval is None else f" {_plus_or_minus()}{estimate.interval:4.1f}"
    )


def _plus_or_minus() -> str:
    """Spell the sign in a way that the terminal can show."""
    return "±" if "±".encode(sys.stdout.encoding or "utf-8", "ignore") else "+/-"


def as_json(results: Results) -> str:
    standings = [
        {"player": results.names[player], **_fields(results.overall(player))} for player in results.ranking()
    ]
    report = {
        "game": results.game.name,
        "rounds": results.game.rounds,
        "games": results.games,
        "seed": results.seed,
        "standings": standings,
        "pairs": _records(results),
    }
    return json.dumps(report, indent=2)


def as_csv(results: Results) -> str:
    records = _records(results)
    text = io.StringIO()
    writer = csv.DictWriter(text, list(records[0]), lineterminator="\n")
    writer.writeheader()
    for record in records:
        writer.writerow(
            record | {side: spreadsheet_text(str(record[side])) for side in ("player", "opponent")}
        )
    return text.getvalue()


def _records(results: Results) -> list[dict[str, object]]:
    """List each pair both ways round, in the order that the players were named."""
    return [
        {
            "player": results.names[player],
            "opponent": results.names[opponent],
            **_fields(tally.margin),
            "wins": tally.wins,
            "draws": tally.draws,
            "losses": tally.losses,
        }
        for (player, opponent), tally in sorted(results.tallies.items())
    ]


def _fields(estimate: Estimate) -> dict[str, object]:
    interval = None if estimate.interval is None else round(estimate.interval, 4)
    return {"margin": round(estimate.mean, 4), "interval": interval}
