"""The organiser’s console: a module for each of its pages."""
