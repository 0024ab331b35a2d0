"""Django's SMTP backend, changed so that a slow server does not get a mail twice."""

import logging
import smtplib
from typing import Any

from django.core.mail.backends import smtp

logger = logging.getLogger(__name__)

CONFIRMATION_TIMEOUT = 60.0
"""Seconds for a server to accept a mail that it has received, which it may first scan."""

_END_OF_MAIL = b"\r\n.\r\n"
_SIGN_IN_FIRST = 530


def is_permanent(error: OSError) -> bool:
    """Whether the server refused this mail for good. A wrong login is ours to fix, so it is not."""
    if isinstance(error, smtplib.SMTPRecipientsRefused):
        codes = [code for code, _ in error.recipients.values()]
    elif isinstance(error, smtplib.SMTPSenderRefused | smtplib.SMTPDataError):
        codes = [error.smtp_code]
    else:
        return False
    return all(code >= 500 and code != _SIGN_IN_FIRST for code in codes)


class _Smtp(smtplib.SMTP):
    mail_sent = False

    def send(self, s: Any) -> None:
        super().send(s)
        self.mail_sent = isinstance(s, bytes) and s.endswith(_END_OF_MAIL)
        if self.sock:
            self.sock.settimeout(CONFIRMATION_TIMEOUT if self.mail_sent else self.timeout)

    def getreply(self) -> tuple[int, bytes]:
        try:
            return super().getreply()
        except smtplib.SMTPServerDisconnected as error:
            if not (self.mail_sent and isinstance(error.__context__, TimeoutError)):
                raise
            # Such a server has usually begun to deliver it (RFC 1047).
            logger.warning("The mail server received a mail and did not confirm it in time.")
            return 250, b""


class _SmtpOverTls(_Smtp, smtplib.SMTP_SSL):
    pass


class EmailBackend(smtp.EmailBackend):
    @property
    def connection_class(self) -> type[smtplib.SMTP]:
        return _SmtpOverTls if self.use_ssl else _Smtp
