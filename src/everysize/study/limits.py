"""How large a study may be. docs/limits.md lists these for users."""

METHODS = 12
POSTERS = 10_000  # ads times sizes times methods; the thesis had 432
PARTICIPANTS = 10_000
