"""Posts a campaign's news to Discord, and to other tools as signed JSON."""

from warledger.models import Topic
from warledger.posts.news import News
from warledger.posts.outbox import queue

__all__ = ["News", "Topic", "queue"]
