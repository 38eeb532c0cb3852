import os

from django.core.wsgi import get_wsgi_application
from django.db import connections

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "warledger.settings")

application = get_wsgi_application()

from warledger.campaigns.startup import adopt_secret_key  # noqa: E402

adopt_secret_key()
connections.close_all()
