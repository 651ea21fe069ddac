from django.contrib.auth.hashers import Argon2PasswordHasher


class Argon2Hasher(Argon2PasswordHasher):
    """Argon2id at 19 MiB: light enough for a whole office to sign in at once."""

    memory_cost = 19 * 1024
    time_cost = 2
    parallelism = 1
