"""The tables in which worlds are kept."""
