"""Lasting injuries, which every ruleset has. The rules I1 to I5 are in docs/injuries.md."""
