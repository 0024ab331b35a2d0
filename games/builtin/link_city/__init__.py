"""Link City: its rules, bots, board, templates and static files."""
