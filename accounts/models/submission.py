from django.db import models


class FormSubmission(models.Model):
    """A form that is being handled or just was, so that a repeat of it gets the same response."""

    key = models.CharField(max_length=64, primary_key=True)
    response = models.TextField(blank=True, editable=False)
    """Empty while the form is being handled. Encrypted with a key that only the form gives."""
    expires_at = models.DateTimeField(db_index=True)

    def __str__(self) -> str:
        return self.key
