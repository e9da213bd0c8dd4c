"""Works out what the inspector shows, as plain data. emu/ui/inspector.py draws it."""
