"""What makes a site its community's own: its name, logo, accent colour and pages of text."""
