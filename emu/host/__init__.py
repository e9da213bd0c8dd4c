"""What the commands need of the computer that they run on: arguments, files, cores and progress."""
