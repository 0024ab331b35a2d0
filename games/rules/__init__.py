"""The games themselves: pure functions over immutable state, with no Django in sight."""
