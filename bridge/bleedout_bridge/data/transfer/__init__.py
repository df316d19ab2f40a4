"""One world, history and all, as JSON. Neither direction holds more than a row in memory."""
