from django.contrib.auth import hashers


class Argon2PasswordHasher(hashers.Argon2PasswordHasher):
    """Argon2id at a cost that OWASP's password storage guide gives: 46 MiB, one pass, one lane.

    Django's own costs take several times the work, which a room of 400 signing in would wait for.
    """

    memory_cost = 46 * 1024
    time_cost = 1
    parallelism = 1
