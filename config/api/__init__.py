"""How every route of the API reads, writes and refuses."""
