"""What organisers do to their competition. The pages and the API check their right to."""
