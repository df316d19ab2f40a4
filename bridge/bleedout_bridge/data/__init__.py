"""The data folder: the database file, its backups, and exports of its worlds."""
