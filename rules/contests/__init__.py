"""Small games that know nothing of campaigns."""
