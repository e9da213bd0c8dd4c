"""The inspector's logic, as plain data. emu/ui/inspector.py draws it."""
