"""What every route of the API shares: JSON in and out, and the format of errors."""
