"""The one place where an event is given its words, whoever is to read them."""
