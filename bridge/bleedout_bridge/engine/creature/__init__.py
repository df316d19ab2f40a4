"""One creature's record, and how a move changes it. No side effects, so it can be replayed."""
