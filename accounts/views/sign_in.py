"""Our changes to allauth's views."""

from typing import Any

from allauth.account import views
from django.core.exceptions import ValidationError

from accounts.forms import PasswordResetForm, SignUpForm


class SignUp(views.SignupView):  # type: ignore[misc]
    form_class = SignUpForm

    def form_valid(self, form: SignUpForm) -> Any:
        try:
            return super().form_valid(form)
        except ValidationError as error:  # Another request took the name since it was checked.
            form.add_error("username", error)
            return self.form_invalid(form)


class PasswordReset(views.PasswordResetView):  # type: ignore[misc]
    form_class = PasswordResetForm
