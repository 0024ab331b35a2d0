"""The games that come with Plaza. They register as any other does, and nothing imports them."""
