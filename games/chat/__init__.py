"""Chat. `rooms` serves every kind of room, and each kind says who is let in, as an `Access`."""
