"""What every front end shares: keys, pacing, dialogs and saving. It draws nothing itself."""
