"""A port of fishing.bas that knows nothing of Undercut, with its own wording and Python's random numbers."""

import random

CASTS = 5


def ask_depth(cast: int) -> float:
    while True:
        depth = float(input(f"Cast {cast}. How deep (1 to 9)? "))
        if 1 <= depth <= 9:
            return depth
        print("The line won't go there.")


def main() -> None:
    print("~~~ Gone Fishing ~~~")
    total = 0
    for cast in range(1, CASTS + 1):
        depth, fish = ask_depth(cast), random.randint(1, 9)
        if depth < fish - 1:
            print("Too shallow.")
        elif depth > fish + 1:
            print("Too deep.")
        else:
            weight = fish + random.randrange(4)
            print(f"You land a {weight} lb fish!")
            total += weight
    print(f"You caught {total / CASTS} pounds a cast")
    if total > 15:
        print("Supper for everyone")


if __name__ == "__main__":
    main()
