"""Readers for the files that umpires bring: spreadsheets, GeoJSON and map pictures."""
