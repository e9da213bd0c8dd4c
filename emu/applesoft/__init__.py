"""The Applesoft language, with no machine in it: its numbers, tokens, grammar and layout in memory."""
