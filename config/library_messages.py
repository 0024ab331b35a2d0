"""Messages of allauth and REST framework that people meet here, and that we translate anew.

Their own German says "Sie" where the site says "du", or their French is not the glossary's.
Whatever is marked here joins the site's catalogue, which Django reads before any library's. It must
match theirs letter for letter.
"""

from django.utils.translation import gettext_noop

MESSAGES = (
    gettext_noop("Email"),
    gettext_noop("Authenticator code"),
    gettext_noop("You do not have permission to perform this action."),
    gettext_noop("Use your password"),
    gettext_noop("Use authenticator app or code"),
    gettext_noop("Use a security key"),
    gettext_noop("Enter your password:"),
    gettext_noop("Enter an authenticator code:"),
    gettext_noop("This step has expired. Please start again."),
    gettext_noop(
        "You cannot generate recovery codes without having two-factor authentication enabled."
    ),
    gettext_noop("Save them  in a secure location now — they won't be shown again."),
    gettext_noop(
        "You are receiving this mail because the following change was made to your account:"
    ),
    gettext_noop(
        "If you do not recognize this change then please take proper security precautions "
        "immediately. The change to your account originates from:\n\n"
        "- IP address: %(ip)s\n- Browser: %(user_agent)s\n- Date: %(timestamp)s"
    ),
    gettext_noop("Your email has been changed from %(from_email)s to %(to_email)s."),
    gettext_noop("Your email has been confirmed."),
    gettext_noop("Email address %(deleted_email)s has been removed from your account."),
    gettext_noop("Your password has been reset."),
    gettext_noop("Your password has been set."),
    gettext_noop("You cannot disconnect your last remaining third-party account."),
    gettext_noop("A third-party account from %(provider)s has been connected to your account."),
    gettext_noop(
        "A third-party account from %(provider)s has been disconnected from your account."
    ),
)
