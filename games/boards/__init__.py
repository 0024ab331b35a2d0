"""How each game meets people: its words, its calculator, and the choices on its table form."""
