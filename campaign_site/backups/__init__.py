"""Backups of a whole site. Each is one SQLite file, whatever the site runs on."""
