"""The games of Undercut and rock-paper-scissors, and their players."""
