from allauth.account.forms import ResetPasswordForm
from allauth.account.utils import filter_users_by_email
from allauth.account.views import PasswordResetView

from accounts.moderation import restrictions


class PasswordResetForm(ResetPasswordForm):  # type: ignore[misc]
    def clean_email(self) -> str:
        """allauth finds only active players, but a suspended one must reach their data too."""
        email: str = super().clean_email()
        inactive = filter_users_by_email(email, is_active=False, prefer_verified=True)
        self.users += [player for player in inactive if restrictions.suspension_of(player.pk)]
        return email


class PasswordReset(PasswordResetView):  # type: ignore[misc]
    form_class = PasswordResetForm
