"""The engine's host: sockets, access, the page, backups and the forecast process."""
