"""Takes requests and gives replies. It has no socket, file path or process of its own."""
