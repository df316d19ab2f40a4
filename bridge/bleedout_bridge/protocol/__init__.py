"""The wire: the source of the module's generated types."""

PROTOCOL = 1
