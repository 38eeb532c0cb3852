"""Posts for other tools, signed as Standard Webhooks describes."""

import hmac
import json
import time
from base64 import b64decode, b64encode

from warledger.models import Post, Webhook
from warledger.posts import transport
from warledger.posts.attempts import Attempt, judge
from warledger.posts.news import News


def deliver(webhook: Webhook, post: Post) -> Attempt:
    body = json.dumps(_payload(webhook, post), separators=(",", ":")).encode()
    timestamp = str(int(time.time()))
    key = b64decode(webhook.secret.removeprefix(Webhook.SECRET_PREFIX))
    signature = hmac.digest(key, f"{post.public_id}.{timestamp}.".encode() + body, "sha256")
    headers = {
        "User-Agent": "Warledger",
        "webhook-id": str(post.public_id),
        "webhook-timestamp": timestamp,
        "webhook-signature": f"v1,{b64encode(signature).decode()}",
    }
    return judge(transport.request("POST", webhook.url, body, headers))


def _payload(webhook: Webhook, post: Post) -> dict[str, object]:
    news = News(**post.news)
    return {
        "id": str(post.public_id),
        "type": news.topic,
        "timestamp": post.created.isoformat(),
        "campaign": {"id": str(webhook.campaign_id), "name": webhook.campaign.name},
        "key": news.key,
        "correction": news.correction,
        "amends": post.amends,
        "title": news.headline,
        "lines": news.lines,
        "url": webhook.link_to(news.path),
        "data": news.data,
    }
