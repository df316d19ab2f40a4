"""The messages, from which the module's types are generated."""

PROTOCOL = 1
