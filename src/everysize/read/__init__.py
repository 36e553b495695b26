"""Step 1: users' files become data. Every limit on input is checked here."""
