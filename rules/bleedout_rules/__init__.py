"""The Birthright and Novus injury rules, as pure functions."""
