import os
import sys

from django.core.wsgi import get_wsgi_application
from django.db import connections

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "warledger.settings")

site = get_wsgi_application()

from warledger.hosting import server_lock, startup
from warledger.web import bodies
from warledger.web.limits import most_bytes

server_lock.begin()
startup.adopt_secret_key()
connections.close_all()
# Beside a long request, a short one waits this long for its turn after every query.
sys.setswitchinterval(0.001)

application = bodies.taking_whole(site, most_bytes)
