"""A port of orchard.bas that prints the same, to the last digit."""

from math import floor

from emu.porting import Real, Rnd

TREE_PRICE = 8


def trees_to_buy(cash: Real) -> int:
    """Lines 60 and 70."""
    while True:
        wanted = float(input(f"How many trees at ${TREE_PRICE}? "))
        if wanted >= 0 and wanted.is_integer() and wanted * TREE_PRICE <= cash:
            return int(wanted)
        print("You can't")


def main() -> None:
    rnd = Rnd()
    cash, trees = Real(100), 10
    print("Orchard\n")
    for year in range(1, 6):
        print(f"Year {year}: {trees} trees and ${cash}")
        bought = trees_to_buy(cash)
        trees, cash = trees + bought, Real(cash - bought * TREE_PRICE)
        if rnd(1) < Real(0.2):
            print("Frost! No crop")
        else:
            boxes = floor(trees * (2 + Real(rnd(1)) * 3))
            print(f"{boxes} boxes sold")
            cash = Real(cash + Real(boxes) * 1.15)
        cash = Real(cash * 1.04)
    print(f"You end with ${cash}, or {cash / trees} a tree")


if __name__ == "__main__":
    main()
