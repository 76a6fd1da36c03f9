"""Scripts that build the shipped briefings. Nothing at run time imports them."""
