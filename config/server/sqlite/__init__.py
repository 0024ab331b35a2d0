"""The database backend of an embedded site."""
