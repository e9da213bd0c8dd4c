"""Gives the commands what they need of the computer that they run on, such as files, cores and progress."""
