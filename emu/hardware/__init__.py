"""The Apple's hardware, which both engines share: memory, soft switches, keyboard, speaker and clock."""
