"""The editor’s pages. Each finds its draft through the signed-in author."""
