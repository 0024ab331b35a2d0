"""The door for browsers: pages and forms."""
