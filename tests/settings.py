"""The product's settings, on a scratch folder. `DATABASE_URL` moves the suite to PostgreSQL."""

import atexit
import os
import shutil
import tempfile

os.environ["PLAZA_DATA_DIR"] = tempfile.mkdtemp(prefix="plaza-test-")
atexit.register(shutil.rmtree, os.environ["PLAZA_DATA_DIR"], ignore_errors=True)
# A test server that needs Redis starts its own, so nobody's real one is ever written to.
for name in ("REDIS_URL", "PLAZA_THROTTLE", "PLAZA_URL", "PLAZA_PROXIES", "PLAZA_DEBUG"):
    os.environ.pop(name, None)
for name in ("EMAIL_URL", "PLAZA_HSTS", "PLAZA_JSON_LOGS", "PLAZA_SIGN_UP", "PLAZA_GUESTS"):
    os.environ.pop(name, None)
for name in ("PLAZA_BACKUPS", "PLAZA_BACKUP_DIR", "PLAZA_BACKUP_HOUR", "PLAZA_BACKUP_KEEP"):
    os.environ.pop(name, None)
for name in list(os.environ):
    if name.startswith(("PLAZA_DISCORD_", "PLAZA_GOOGLE_", "PLAZA_OIDC_")):
        del os.environ[name]
# No test, nor a server that it starts, sends a webhook unless it names a network of its own.
os.environ["PLAZA_WEBHOOK_NETWORKS"] = "none"
# Each process that imports NumPy would start threads, which spin while they wait for work.
os.environ["OPENBLAS_NUM_THREADS"] = "1"

from config.settings import *  # noqa: E402, F403

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
