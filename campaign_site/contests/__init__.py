"""The contests' forms and boards, shared by campaigns and the Arena."""
