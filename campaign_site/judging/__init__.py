"""What the page of any ruling is made of, whichever app offers it."""
