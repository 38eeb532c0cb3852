import gc
import os

from django.core.wsgi import get_wsgi_application
from django.db import connections

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "warledger.settings")

site = get_wsgi_application()

from warledger import bodies  # noqa: E402
from warledger.campaigns.pages.limits import most_bytes  # noqa: E402
from warledger.campaigns.startup import adopt_secret_key  # noqa: E402

application = bodies.taking_whole(site, most_bytes)

adopt_secret_key()
connections.close_all()

# A fold makes many small objects and no cycles. By default they would set off full collections
# of all that start-up has loaded, each longer than the request.
gc.freeze()
gc.set_threshold(50_000)
