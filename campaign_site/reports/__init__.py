"""Events into sentences, once, for pages, mail and the API."""
