"""What organisers do to their competition. The pages check their right to."""
