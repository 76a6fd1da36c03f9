"""Order sheets: orders, replies and Ready."""
