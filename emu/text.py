"""Words the counts in messages."""


def counted(count: int, noun: str) -> str:
    """Write a count with its noun, as in "no games", "1 game" or "1,000 games"."""
    return f"{f'{count:,}' if count else 'no'} {noun}{'s' * (count != 1)}"
