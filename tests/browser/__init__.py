"""A package, so that the browser and its event loop stop when the last browser test ends."""
