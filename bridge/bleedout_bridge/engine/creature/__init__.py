"""One creature at the table: its record, and how a move changes it. Pure, so it can be replayed."""
