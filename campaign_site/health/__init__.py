"""Whether the site is fit to start, whether it is well, and campaigns that are not."""
