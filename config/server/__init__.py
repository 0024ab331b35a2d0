"""What lets `serve` be the whole product in one process, with no other server to install."""
