"""One set of settings for both ways to run. `DATABASE_URL` and `REDIS_URL` choose the parts."""

import warnings
import zoneinfo
from typing import Any
from urllib.parse import urlsplit

import django_stubs_ext

from config import environment
from config.environment import IN_CHECKOUT, ROOT, env
from games import plugins
from games.rules.registry import GAMES

django_stubs_ext.monkeypatch()

DATA_DIR = environment.data_dir()
REDIS_URL = environment.url("REDIS_URL", "redis", "rediss")
SITE_URL = environment.url("PLAZA_URL", "https", "http").rstrip("/")
THROTTLE = environment.switch("PLAZA_THROTTLE", default=True)
# Plaza speaks no TLS, so an HTTPS address means a proxy, even if the operator has not said so.
PROXY_ASSUMED = SITE_URL.startswith("https:") and not env.str("PLAZA_PROXIES", "")
PROXIES = 1 if PROXY_ASSUMED else environment.count("PLAZA_PROXIES")
WEBHOOK_NETWORKS = environment.networks("PLAZA_WEBHOOK_NETWORKS")
SIGN_UP = environment.choice("PLAZA_SIGN_UP", "open", "invitation", "closed")
GUESTS = environment.switch("PLAZA_GUESTS", default=SIGN_UP == "open")
SOCIALACCOUNT_PROVIDERS = environment.providers()
DEBUG = environment.switch("PLAZA_DEBUG", default=False)
JSON_LOGS = environment.switch("PLAZA_JSON_LOGS", default=False)
SECRET_KEY = environment.secret_key(DATA_DIR)
BACKUPS = environment.switch("PLAZA_BACKUPS", default=True)
BACKUP_DIR = environment.backup_dir(DATA_DIR)
BACKUP_HOUR = environment.count("PLAZA_BACKUP_HOUR", default=3, within=range(24))
BACKUP_KEEP = environment.count("PLAZA_BACKUP_KEEP", default=7, within=range(1, 1001))

INSTALLED_APPS = [
    "accounts",
    "games",
    *(plugins.packages()[slug] for slug in GAMES),
    "leaderboards",
    "config",
    "config.apps.AdminConfig",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "allauth",
    "allauth.account",
    "allauth.mfa",
    "allauth.socialaccount",
    # These have no models, so the schema is the same whichever are set.
    *(f"allauth.socialaccount.providers.{kind}" for kind in SOCIALACCOUNT_PROVIDERS),
    "corsheaders",
    "django_htmx",
    "drf_spectacular_sidecar",
    "rest_framework",
]
MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "corsheaders.middleware.CorsMiddleware",
    "config.middleware.compression.CompressionMiddleware",
    "django.middleware.http.ConditionalGetMiddleware",
    "config.middleware.static_files.StaticFilesMiddleware",
    "config.middleware.brand_files.BrandFilesMiddleware",
    "csp.middleware.CSPMiddleware",
    "accounts.lib.client_address.public_links",
    "config.middleware.idempotency.IdempotentFormsMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "config.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "config.middleware.language.AccountLanguageMiddleware",
    "accounts.time_zones.middleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "config.middleware.suspension.SuspensionMiddleware",
    "allauth.account.middleware.AccountMiddleware",
    "config.middleware.errors.ErrorMiddleware",
    "config.middleware.guests.GuestMiddleware",
]
if JSON_LOGS:
    MIDDLEWARE.insert(0, "config.monitoring.logs.RequestLogMiddleware")
ROOT_URLCONF = "config.urls"
ASGI_APPLICATION = "config.asgi.application"
LANGUAGE_CODE = "en-gb"
LOCALE_PATHS = [ROOT / "config" / "locale"]
LANGUAGES = environment.languages(LANGUAGE_CODE, LOCALE_PATHS[0])
FORMAT_MODULE_PATH = "config.formats"
TIME_ZONE = "UTC"
zoneinfo.reset_tzpath([])  # Use the tzdata package alone. The system's zones may be years older.

# Storage and messaging

DATABASES = {"default": environment.database(DATA_DIR)}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

CACHES: dict[str, dict[str, Any]]
CHANNEL_LAYERS: dict[str, dict[str, Any]]
if REDIS_URL:
    CELERY_BROKER_URL, CELERY_BROKER_USE_SSL = environment.redis_broker(REDIS_URL)
    CACHES = {
        "default": {
            "BACKEND": "config.server.redis_cache.SharedRedisCache",
            "LOCATION": REDIS_URL,
            "OPTIONS": {"socket_timeout": 1, "socket_connect_timeout": 1},
        }
    }
    CHANNEL_LAYERS = {
        "default": {
            "BACKEND": "config.server.redis_layer.RedisLayer",
            # Pub/sub ignores the database's number, and two sites must not hear each other.
            "CONFIG": {
                "hosts": [REDIS_URL],
                "prefix": f"plaza{urlsplit(CELERY_BROKER_URL).path.strip('/')}",
            },
        }
    }
else:
    CELERY_BROKER_URL = "memory://localhost"
    CACHES = {
        "default": {
            "BACKEND": "django.core.cache.backends.locmem.LocMemCache",
            "OPTIONS": {"MAX_ENTRIES": 100_000},
        }
    }
    CHANNEL_LAYERS = {"default": {"BACKEND": "config.server.local_layer.LocalChannelLayer"}}
# Large and quick to draw again, so each process keeps only a few.
CACHES["pictures"] = {
    "BACKEND": "django.core.cache.backends.locmem.LocMemCache",
    "LOCATION": "pictures",
    "TIMEOUT": None,
    "OPTIONS": {"MAX_ENTRIES": 100},
}
CACHES["pages"] = CACHES["pictures"] | {"LOCATION": "pages", "TIMEOUT": 10}
CACHES["calendars"] = CACHES["pictures"] | {"LOCATION": "calendars"}
CACHES["standings"] = CACHES["pictures"] | {
    "LOCATION": "standings",
    "OPTIONS": {"MAX_ENTRIES": 1000},
}

CELERY_BROKER_TRANSPORT = None if REDIS_URL else "config.server.broker:Transport"
CELERY_BROKER_CONNECTION_MAX_RETRIES = None
CELERY_BROKER_CHANNEL_ERROR_RETRY = True  # Or an error from Redis would end a worker for good.
CELERY_TASK_IGNORE_RESULT = True
CELERY_TASK_PUBLISH_RETRY = False  # The sweep finds what could not be queued.
CELERY_BROKER_TRANSPORT_OPTIONS = {"socket_timeout": 5, "socket_connect_timeout": 2}
CELERY_TASK_DEFAULT_QUEUE = "matches"
CELERY_WORKER_ENABLE_REMOTE_CONTROL = False
CELERY_BEAT_SCHEDULER = "config.server.workers:IdleScheduler"
# Celery would open SQLite anew for each task. A pooled connection is better given back.
CELERY_DB_REUSE_MAX = None if "pool" in DATABASES["default"]["OPTIONS"] else 1000
CELERY_BEAT_SCHEDULE = {
    "sweep": {"task": "games.tasks.sweep", "schedule": 1.5, "options": {"expires": 5}},
    "webhooks": {"task": "games.webhooks.tasks.sweep", "schedule": 2.0, "options": {"expires": 5}},
    "sanctions": {
        "task": "games.tasks.settle_sanctions",
        "schedule": 10.0,
        "options": {"expires": 10},
    },
    "deliveries": {
        "task": "games.webhooks.tasks.prune",
        "schedule": 600.0,
        "options": {"expires": 600},
    },
    "mail": {
        "task": "accounts.tasks.sweep_mail",
        "schedule": 60.0,
        "options": {"expires": 60},
    },
    "turns": {"task": "games.tasks.push_turns", "schedule": 2.0, "options": {"expires": 5}},
    "push": {"task": "accounts.tasks.send_pushes", "schedule": 1.5, "options": {"expires": 5}},
    "reminders": {"task": "games.tasks.remind", "schedule": 60.0, "options": {"expires": 60}},
    "starts": {
        "task": "leaderboards.tasks.remind_of_starts",
        "schedule": 60.0,
        "options": {"expires": 60},
    },
    "pauses": {
        "task": "leaderboards.tasks.end_pauses",
        "schedule": 600.0,
        "options": {"expires": 600},
    },
    "deletions": {
        "task": "accounts.tasks.finish_deletions",
        "schedule": 5.0,
        "options": {"expires": 5},
    },
    "ratings": {
        "task": "leaderboards.tasks.catch_up_ratings",
        "schedule": 2.0,
        "options": {"expires": 60},
    },
    "statistics": {
        "task": "leaderboards.tasks.count_statistics",
        "schedule": 5.0,
        "options": {"expires": 60},
    },
    "guests": {"task": "accounts.tasks.prune", "schedule": 120.0, "options": {"expires": 120}},
    "backup": {"task": "config.tasks.back_up", "schedule": 60.0, "options": {"expires": 600}},
    "pulse": {"task": "config.tasks.note_pulse", "schedule": 15.0, "options": {"expires": 15}},
    "stages": {"task": "leaderboards.tasks.sweep", "schedule": 2.0, "options": {"expires": 5}},
}

# Pages

_LOADERS: list[Any] = [("django.template.loaders.cached.Loader", ["config.release.TemplateLoader"])]
_REREADING_LOADERS = [
    "django.template.loaders.filesystem.Loader",
    "django.template.loaders.app_directories.Loader",
]
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [ROOT / "templates" if IN_CHECKOUT else ROOT / "config" / "templates"],
        "OPTIONS": {
            "loaders": _REREADING_LOADERS if DEBUG else _LOADERS,
            "builtins": [
                "accounts.templatetags.branding",
                "accounts.templatetags.labels",
                "accounts.templatetags.markdown",
            ],
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "accounts.context_processors.mail",
                "accounts.context_processors.passkeys",
                "accounts.context_processors.unread",
                "accounts.context_processors.ways_in",
                "games.context_processors.boards",
            ],
        },
    }
]
DEFAULT_TEXTS = ROOT / "docs" / "site" if IN_CHECKOUT else ROOT / "config" / "texts"
STATIC_URL = "/static/"
STORAGES = {
    "default": {"BACKEND": "django.core.files.storage.FileSystemStorage"},
    "staticfiles": {"BACKEND": "config.release.HashedStorage"},
}
WHITENOISE_USE_FINDERS = True
WHITENOISE_AUTOREFRESH = True  # List nothing at the start: another server may add a release.
# Django reads WhiteNoise's small files whole under ASGI, which suits us, and warns that it does.
warnings.filterwarnings("ignore", "StreamingHttpResponse must consume synchronous iterators")

# Safety

ALLOWED_HOSTS = ["127.0.0.1", "localhost", "[::1]", *env.list("PLAZA_HOSTS", default=[])]
if SITE_URL:
    ALLOWED_HOSTS.append(urlsplit(SITE_URL).hostname)
CSRF_TRUSTED_ORIGINS = [SITE_URL] if SITE_URL else []
SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = SITE_URL.startswith("https:")
# Only a proxy can tell us that a request came by HTTPS. Without one this would redirect for ever.
SECURE_SSL_REDIRECT = SESSION_COOKIE_SECURE and PROXIES > 0 and not PROXY_ASSUMED
SECURE_REDIRECT_EXEMPT = [r"^(healthz|readyz)$"]
if environment.switch("PLAZA_HSTS", default=False):
    SECURE_HSTS_SECONDS = 365 * 24 * 3600
    SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = True
DATA_UPLOAD_MAX_MEMORY_SIZE = 64 * 1024
LARGEST_ROSTER = LARGEST_LOGO = 1024 * 1024
UPLOAD_PATHS = {
    r"/(leagues|events)/[\w-]+/console/roster/": LARGEST_ROSTER,
    "/staff/site/": LARGEST_LOGO,
}
CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": ["'self'"],
        "img-src": ["'self'", "data:"],
        "object-src": ["'none'"],
        "base-uri": ["'none'"],
        "form-action": ["'self'"],
        "frame-ancestors": ["'none'"],
    }
}

# Accounts

AUTH_USER_MODEL = "accounts.Player"
AUTHENTICATION_BACKENDS = ["allauth.account.auth_backends.AuthenticationBackend"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
# The second reads the passwords of version 0.1.0, and each is stored anew at its next sign-in.
PASSWORD_HASHERS = [
    "accounts.authentication.hashers.Argon2PasswordHasher",
    "django.contrib.auth.hashers.PBKDF2PasswordHasher",
]
LOGIN_REDIRECT_URL = "home"
ACCOUNT_ADAPTER = "config.server.allauth.AccountAdapter"
ACCOUNT_FORMS = {"change_password": "accounts.forms.ChangePasswordForm"}
ACCOUNT_SIGNUP_FIELDS = ["username*", "password1*", "email"]
ACCOUNT_EMAIL_VERIFICATION = "optional"
ACCOUNT_CHANGE_EMAIL = True
ACCOUNT_EMAIL_NOTIFICATIONS = True
ACCOUNT_EMAIL_UNKNOWN_ACCOUNTS = False
# An address belongs to whoever confirms it, so typing another's neither blocks nor reveals them.
ACCOUNT_PREVENT_ENUMERATION = "strict"
ACCOUNT_REAUTHENTICATION_METHODS = ["password", "mfa"]
ACCOUNT_REAUTHENTICATION_REQUIRED = True
ACCOUNT_SESSION_REMEMBER = True
ACCOUNT_USERNAME_VALIDATORS = "accounts.names.VALIDATORS"
# An address has room for a club. `accounts.authentication.limits` counts its wrong passwords.
ACCOUNT_RATE_LIMITS = THROTTLE and {
    "signup": "1200/h/ip",
    "login": "1500/5m/ip",
    "login_failed": "5/5m/key",
    "confirm_email": "3/10m/key",
    "reset_password": "1200/h/ip,5/m/key,10/h/key",
    "reset_password_from_key": "1200/h/ip",
    "change_password": "5/m/user",
    "manage_email": "10/m/user",
    "reauthenticate": "10/m/user",
}
MFA_ADAPTER = "accounts.authentication.adapters.MFAAdapter"
MFA_ALLOW_UNVERIFIED_EMAIL = True
MFA_FORMS = {
    "activate_totp": "config.server.allauth.AuthenticatorAppForm",
    "add_webauthn": "accounts.forms.PasskeyForm",
    "edit_webauthn": "accounts.forms.RenamePasskeyForm",
    "login_webauthn": "accounts.authentication.passkeys.PasskeySignInForm",
}
MFA_PASSKEY_LOGIN_ENABLED = True
MFA_RATE_LIMITS = THROTTLE and {"webauthn_login": "1500/5m/ip"}
MFA_SUPPORTED_TYPES = ["totp", "recovery_codes", "webauthn"]
MFA_TOTP_TOLERANCE = 1
SOCIALACCOUNT_ADAPTER = "accounts.authentication.providers.adapter.SocialAccountAdapter"
SOCIALACCOUNT_AUTO_SIGNUP = False

# Mail

_MAIL = environment.mail()
EMAIL_BACKEND = _MAIL["EMAIL_BACKEND"]
EMAIL_HOST = _MAIL["EMAIL_HOST"] or "localhost"
EMAIL_USE_TLS = _MAIL.get("EMAIL_USE_TLS", False)
EMAIL_USE_SSL = _MAIL.get("EMAIL_USE_SSL", False)
EMAIL_PORT = _MAIL["EMAIL_PORT"] or 25
EMAIL_HOST_USER = _MAIL["EMAIL_HOST_USER"] or ""
EMAIL_HOST_PASSWORD = _MAIL["EMAIL_HOST_PASSWORD"] or ""
EMAIL_FILE_PATH = _MAIL["EMAIL_FILE_PATH"]
EMAIL_TIMEOUT = 10
DEFAULT_FROM_EMAIL = SERVER_EMAIL = (
    env.str("PLAZA_MAIL_FROM", "") or f"Plaza <plaza@{urlsplit(SITE_URL).hostname or 'localhost'}>"
)

# The API

# Any site's scripts may read what is public. They are never let in with a cookie or a token.
CORS_URLS_REGEX = r"^/api/"
CORS_ALLOW_ALL_ORIGINS = True
CORS_ALLOW_METHODS = ["GET", "HEAD", "OPTIONS"]
CORS_ALLOW_HEADERS = ["accept", "content-type", "if-none-match"]
CORS_EXPOSE_HEADERS = ["ETag", "Plaza-Last-Cursor", "Retry-After"]

REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": [
        "accounts.authentication.api.BearerAuthentication",
        "rest_framework.authentication.SessionAuthentication",
    ],
    "DEFAULT_PERMISSION_CLASSES": ["rest_framework.permissions.IsAuthenticatedOrReadOnly"],
    "DEFAULT_THROTTLE_CLASSES": ["accounts.authentication.api.RequestThrottle"],
    "DEFAULT_PARSER_CLASSES": ["config.api.json.Parser"],
    "DEFAULT_RENDERER_CLASSES": ["config.api.json.Renderer"],
    "DEFAULT_CONTENT_NEGOTIATION_CLASS": "config.api.json.AlwaysJson",
    "DEFAULT_METADATA_CLASS": None,
    "EXCEPTION_HANDLER": "config.api.problems.handle",
    "DEFAULT_SCHEMA_CLASS": "config.openapi.DeferredSchema",
}
SPECTACULAR_SETTINGS = {
    "OAS_VERSION": "3.1.0",
    "COMPONENT_SPLIT_REQUEST": True,
    "ENABLE_DJANGO_DEPLOY_CHECK": False,
    "ENUM_GENERATE_CHOICE_DESCRIPTION": False,
    "POSTPROCESSING_HOOKS": [],
    "SORT_OPERATIONS": False,
}

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"lines": {"()": f"config.monitoring.logs.{'Json' if JSON_LOGS else 'Plain'}"}},
    "handlers": {"console": {"class": "logging.StreamHandler", "formatter": "lines"}},
    "root": {"handlers": ["console"], "level": "WARNING"},
    # A bad request is reported to its sender, and is no fault of ours to log.
    "loggers": {
        "django": {"handlers": [], "level": "ERROR"},
        "django.security": {"level": "CRITICAL"},
        "twisted": {"level": "ERROR"},
        "plaza.requests": {"level": "INFO"},
        "leaderboards.upgrade": {"level": "INFO"},
    },
}
