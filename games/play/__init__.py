"""Playing a match. `writer` is the only code that changes one."""
