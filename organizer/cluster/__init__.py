"""Word counts in, groups out. `docs/method.md` describes the method."""
