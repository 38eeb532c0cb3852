"""Settings. Those that a host may change are environment variables, listed in docs/hosting.md."""

import secrets
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import django_stubs_ext
import platformdirs
from csp.constants import NONE, SELF
from django.http.request import split_domain_port

from warledger.core.assets import ASSETS
from warledger.hosting import data_folder, environment, site_url

django_stubs_ext.monkeypatch()

_default_folder = platformdirs.user_data_dir("warledger", appauthor=False)
DATA_DIR = data_folder.prepare(Path(environment.text("WARLEDGER_DATA") or _default_folder))
DEBUG = environment.flag("WARLEDGER_DEBUG", False)
# A random key stands in until `startup.adopt_secret_key` takes the database's.
SECRET_KEY_GIVEN = environment.secret("WARLEDGER_SECRET_KEY")
SECRET_KEY = SECRET_KEY_GIVEN or secrets.token_urlsafe(50)
# The address that people use. On a LAN, `serve` works it out.
SITE_URL = site_url.read(environment.text("WARLEDGER_URL"))
_site = urlsplit(SITE_URL)
LOOPBACK = ["localhost", "127.0.0.1", "[::1]"]
ALLOWED_HOSTS = [*LOOPBACK, *environment.hosts("WARLEDGER_HOSTS")]
if SITE_URL:
    ALLOWED_HOSTS.append(split_domain_port(_site.netloc)[0])
    CSRF_TRUSTED_ORIGINS = [SITE_URL]
CSRF_FAILURE_VIEW = "warledger.hosting.middleware.csrf_failure"
OPEN_SIGNUP = environment.flag("WARLEDGER_OPEN_SIGNUP", False)
DAILY_BACKUPS = environment.flag("WARLEDGER_DAILY_BACKUPS", True)
PICTURE_QUOTA_MB = environment.number("WARLEDGER_PICTURE_QUOTA_MB", 200)
# Hosts that webhooks may reach though they are not public, each with or without a port.
WEBHOOK_HOSTS = environment.hosts("WARLEDGER_WEBHOOK_HOSTS")

BEHIND_HTTPS = _site.scheme == "https"
# Only the host's own proxies are believed about who is asking.
ALLAUTH_TRUSTED_PROXY_COUNT = environment.number("WARLEDGER_PROXIES", int(BEHIND_HTTPS))
if BEHIND_HTTPS:
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = True
    # SiteAddressMiddleware redirects to HTTPS, as SECURE_SSL_REDIRECT cannot spare loopback.
    SILENCED_SYSTEM_CHECKS = ["security.W008"]
    SECURE_HSTS_SECONDS = 365 * 24 * 60 * 60
    SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = True
# A secret link is in the path, so no request is told the path that it came from.
SECURE_REFERRER_POLICY = "strict-origin"

INSTALLED_APPS = [
    "warledger",
    "warledger.hosting",
    "crusade",
    "dominatus",
    "vehicles",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "django.forms",
    "allauth",
    "allauth.account",
    "django_filters",
    "django_htmx",
    "drf_spectacular",
    "drf_spectacular_sidecar",
    "drf_standardized_errors",
    "knox",
    "rest_framework",
    "template_partials",
]

MIDDLEWARE = [
    "warledger.web.caching.PrivateMiddleware",
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "csp.middleware.CSPMiddleware",
    "warledger.hosting.middleware.SiteAddressMiddleware",
    "warledger.web.limits.SizeLimitMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "warledger.people.pages.sign_in.KeepSignedInMiddleware",
    "warledger.web.limits.ThrottleMiddleware",
    "warledger.people.pages.sign_in.SeatRequiredMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "allauth.account.middleware.AccountMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "warledger.web.submission.RepeatMiddleware",
]

ROOT_URLCONF = "warledger.urls"
WSGI_APPLICATION = "warledger.wsgi.application"

DATABASES: dict[str, dict[str, Any]] = {
    "default": environment.database("DATABASE_URL")
    or {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": data_folder.private_file(DATA_DIR / "warledger.sqlite3"),
    }
}
DATABASES["default"] |= {"CONN_MAX_AGE": 600, "CONN_HEALTH_CHECKS": True}
_wait = environment.number("WARLEDGER_DATABASE_WAIT", 20)
if DATABASES["default"]["ENGINE"].endswith("sqlite3"):
    # IMMEDIATE makes writers queue for the lock. Without it, one that has read first fails at once.
    DATABASES["default"]["OPTIONS"] = {
        "transaction_mode": "IMMEDIATE",
        "timeout": _wait,
        "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL;",
    }
else:
    _options = DATABASES["default"].setdefault("OPTIONS", {})
    _options.setdefault("connect_timeout", _wait)
    _options["options"] = f"-c lock_timeout={_wait}s {_options.get('options', '')}"
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

# Rate limits have to be shared by every process.
CACHES = {
    "default": {
        "BACKEND": "warledger.hosting.cache.DatedCache",
        # Keeps these entries apart from the undated ones of Django's own backend.
        "KEY_PREFIX": "dated",
        "LOCATION": "cache",
        "OPTIONS": {"MAX_ENTRIES": 20_000},
    }
}

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [ASSETS / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ],
            "builtins": [
                "django.contrib.humanize.templatetags.humanize",
                "template_partials.templatetags.partials",
                "warledger.web.tags",
                "warledger.web.sheet_tags",
                "warledger.people.tags",
                "warledger.pictures.tags",
            ],
        },
    }
]
FORM_RENDERER = "warledger.web.rendering.FormRenderer"
# A form for the largest army list that the reader accepts has several fields for each unit.
DATA_UPLOAD_MAX_NUMBER_FIELDS = 20_000
# SizeLimitMiddleware sets the limit, which differs by address.
DATA_UPLOAD_MAX_MEMORY_SIZE = None

STATIC_URL = "/static/"
STATIC_ROOT: Path | None = DATA_DIR / "static"
STATICFILES_DIRS = [ASSETS / "static"]
STORAGES = {"staticfiles": {"BACKEND": "warledger.web.static_files.MinifyingStorage"}}

LANGUAGE_CODE = "en-gb"
USE_I18N = False
TIME_ZONE = environment.time_zone("WARLEDGER_TIME_ZONE")

AUTH_USER_MODEL = "campaigns.Account"
AUTHENTICATION_BACKENDS = ["allauth.account.auth_backends.AuthenticationBackend"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
LOGIN_URL = "account_login"
LOGIN_REDIRECT_URL = "home"
ACCOUNT_ADAPTER = "warledger.people.pages.sign_in.AccountAdapter"
ACCOUNT_EMAIL_VERIFICATION = "none"
ACCOUNT_SESSION_REMEMBER = True
ACCOUNT_SIGNUP_FIELDS = ["username*", "password1*"]
# Clubs meet monthly, and nobody wants to sign in again at the table.
SESSION_COOKIE_AGE = 90 * 24 * 60 * 60
# Browsers ignore this header over plain HTTP, as on a club's LAN, and log an error about it.
SECURE_CROSS_ORIGIN_OPENER_POLICY = "same-origin" if BEHIND_HTTPS else None

CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": [SELF],
        "img-src": [SELF, "data:"],
        "base-uri": [NONE],
        "form-action": [SELF],
        "frame-ancestors": [NONE],
        "object-src": [NONE],
    }
}

REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": ["warledger.web.api.tokens.TokenAuthentication"],
    "DEFAULT_PERMISSION_CLASSES": ["rest_framework.permissions.IsAuthenticated"],
    "DEFAULT_PARSER_CLASSES": ["warledger.web.api.parsers.JSONParser"],
    "DEFAULT_RENDERER_CLASSES": ["rest_framework.renderers.JSONRenderer"],
    "DEFAULT_FILTER_BACKENDS": ["django_filters.rest_framework.DjangoFilterBackend"],
    "DEFAULT_PAGINATION_CLASS": "rest_framework.pagination.PageNumberPagination",
    "PAGE_SIZE": 100,
    # Escaped, an error can quote any input, even a lone surrogate.
    "UNICODE_JSON": False,
    "DEFAULT_SCHEMA_CLASS": "warledger.web.api.schema.Schema",
    "EXCEPTION_HANDLER": "drf_standardized_errors.handler.exception_handler",
    # A club's phones may share one address, so these leave room for a whole event.
    "DEFAULT_THROTTLE_RATES": {
        "one-off-games": "30/hour",
        "anonymous-writes": "600/minute",
        "new-accounts": "100/hour",
        "wrong-links": "20/minute",
    },
    "NUM_PROXIES": ALLAUTH_TRUSTED_PROXY_COUNT,
    "TEST_REQUEST_DEFAULT_FORMAT": "json",
}
DRF_STANDARDIZED_ERRORS = {
    "EXCEPTION_HANDLER_CLASS": "warledger.web.api.errors.Handler",
    "EXCEPTION_FORMATTER_CLASS": "warledger.web.api.errors.Formatter",
}
REST_KNOX = {"TOKEN_TTL": None, "AUTH_HEADER_PREFIX": "Bearer"}
KNOX_TOKEN_MODEL = "knox.AuthToken"
SPECTACULAR_SETTINGS = {
    "TITLE": "Warledger API",
    "DESCRIPTION": "Send `Authorization: Bearer TOKEN`, with a token from your account page.",
    "VERSION": "1",
    "OAS_VERSION": "3.1.0",
    "SCHEMA_PATH_PREFIX": "/api/v1/",
    "SERVE_INCLUDE_SCHEMA": False,
    "COMPONENT_SPLIT_REQUEST": True,
    "SWAGGER_UI_DIST": "SIDECAR",
    "SWAGGER_UI_FAVICON_HREF": "SIDECAR",
    "SWAGGER_UI_SETTINGS": {"deepLinking": True, "validatorUrl": None},
    # Not the default hook: it names every set of choices, and several are called "kind".
    "POSTPROCESSING_HOOKS": ["warledger.web.api.schema.without_nullable"],
}

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "redacting": {"()": "warledger.hosting.logs.Redacting", "fmt": "%(asctime)s %(message)s"}
    },
    "filters": {"outage": {"()": "warledger.hosting.logs.OutageFilter", "folder": DATA_DIR}},
    "handlers": {
        "stderr": {
            "class": "logging.StreamHandler",
            "level": "ERROR",
            "formatter": "redacting",
            "filters": ["outage"],
        }
    },
    "root": {"handlers": [] if DEBUG else ["stderr"]},
}
