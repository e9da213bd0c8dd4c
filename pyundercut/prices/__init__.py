"""The Prices' program: its listing as a player, its screen, its mind and its settings."""
