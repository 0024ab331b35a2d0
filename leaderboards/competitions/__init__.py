"""What leagues and events share. A *stage* is a season of the one, or a round of the other."""
