import gc
import os
import sys

from django.conf import settings
from django.core.wsgi import get_wsgi_application
from django.db import connections

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "warledger.settings")

site = get_wsgi_application()

from warledger.hosting import daily_backups, server_lock, startup
from warledger.hosting.warm_up import warm_up
from warledger.posts import sender
from warledger.web import bodies
from warledger.web.limits import most_bytes_to_take

server_lock.begin()
startup.adopt_secret_key()
warm_up()
# What is loaded by now stays for good, so no request need wait while it is searched for garbage.
gc.freeze()
connections.close_all()
if os.environ.get(sender.SWITCH):
    sender.start()
    if settings.DAILY_BACKUPS:
        daily_backups.start_watching()
# Beside a long request, a short one waits this long for its turn after every query.
sys.setswitchinterval(0.001)

application = bodies.taking_whole(site, most_bytes_to_take)
