"""Thin routes: read a body, call the use case that the pages call, shape the answer."""
