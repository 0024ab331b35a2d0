"""Between Two Cities: its rules, bots, board, templates and static files."""
