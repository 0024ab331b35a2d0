"""What a game's rules must provide: pure functions over immutable state, with no Django."""
