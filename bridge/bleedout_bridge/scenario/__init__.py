"""Scenario files: reading them as people write them, and playing them without a service."""
