"""Thin views: a form, one use case, one template for page and fragment."""
