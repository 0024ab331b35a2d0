"""Limits on wrong passwords and on mail to strangers, beside allauth's in the settings.

allauth counts a sign-in against its address while the password is being checked, so a crowd with
right passwords would be refused. It also forgets the count after any reset or right code.
"""

from hashlib import sha256

from accounts.lib.rate_limits import Limit

WRONG_PASSWORDS = Limit("wrong_passwords", 150, 600)
LINKS_TO_MAILBOX = Limit("links_to_mailbox", 10, 3600)
LINKS_FROM_ADDRESS = Limit("links_from_address", 600, 3600)


class WrongPasswords:
    """Those from one address. A name's are taken off when it signs in there: they were typos."""

    def __init__(self, network: str, name: str) -> None:
        self.network, self.for_name = network, f"{network}:{_digest(name)}"

    def too_many(self) -> bool:
        return WRONG_PASSWORDS.used(self.network) >= WRONG_PASSWORDS.count

    def add(self) -> None:
        WRONG_PASSWORDS.add(self.network, 1)
        WRONG_PASSWORDS.add(self.for_name, 1)

    def forgive(self) -> None:
        if typos := WRONG_PASSWORDS.used(self.for_name):
            left = WRONG_PASSWORDS.add(self.for_name, -typos)
            if left < 0:  # Another sign-in took them off at the same moment.
                WRONG_PASSWORDS.add(self.for_name, typos)
            else:
                WRONG_PASSWORDS.add(self.network, -typos)


def spend_link(network: str, email: str) -> None:
    """One mail to an unconfirmed address. Many hosts ignore dots and a `+tag`, so we do too."""
    name, _at, host = email.lower().rpartition("@")
    LINKS_TO_MAILBOX.spend(_digest(f"{name.partition('+')[0].replace('.', '')}@{host}"))
    LINKS_FROM_ADDRESS.spend(network)


def _digest(text: str) -> str:
    return sha256(text.encode()).hexdigest()
