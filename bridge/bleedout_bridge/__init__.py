"""The Bleedout service and command line."""
