"""Posts for Discord: one message each, which an amendment edits."""

import json
import re
from dataclasses import replace
from importlib.metadata import version
from typing import Any
from urllib.parse import parse_qsl, urlencode, urlsplit

from django.db.models import QuerySet

from warledger.models import Post, Webhook
from warledger.posts import discord_text, transport
from warledger.posts.attempts import Attempt, Verdict, judge, seconds
from warledger.posts.news import News

# Of all a message's embeds together.
MESSAGE_LENGTH = 6000
TITLE_LENGTH = 256
DESCRIPTION_LENGTH = 4096
FOOTER_LENGTH = 256
THREAD_NAME_LENGTH = 100
FORUM_NEEDS_THREAD = 220001
# What is answered when a message or its thread has been deleted or locked, or cannot be edited.
OUT_OF_REACH = (400, 403, 404, 405, 501)
SNOWFLAKE = re.compile(r"[0-9]{1,30}")


def deliver(webhook: Webhook, post: Post) -> Attempt:
    """Makes one request. What it learns of the channel is stored for the next attempt."""
    news = News(**post.news)
    earlier = _messages_about(webhook, post.key).last()
    edited_id = earlier.message_id if earlier and post.amends else ""
    thread_id = earlier.thread_id if earlier else ""
    opens_thread = webhook.is_forum and not thread_id

    message: dict[str, Any] = {"embeds": _embeds(webhook, news), "allowed_mentions": {"parse": []}}
    if opens_thread:
        message["thread_name"] = discord_text.plain(news.headline, THREAD_NAME_LENGTH)
    answer = transport.request(
        "PATCH" if edited_id else "POST",
        _url(webhook, edited_id, thread_id),
        json.dumps(message).encode(),
        {"User-Agent": f"DiscordBot ({webhook.link_to('/')}, {version('warledger')})"},
    )

    if (edited_id or thread_id) and answer.status in OUT_OF_REACH:
        _messages_about(webhook, post.key).update(message_id="", thread_id="")
        return Attempt(Verdict.AGAIN)
    if answer.body.get("code") == FORUM_NEEDS_THREAD and not webhook.is_forum:
        Webhook.objects.filter(pk=webhook.pk, url=webhook.url).update(is_forum=True)
        return Attempt(Verdict.AGAIN)

    attempt = judge(answer)
    if attempt.verdict is not Verdict.SENT:
        return attempt
    return replace(
        attempt,
        wait=_wait_for_allowance(answer),
        message_id=edited_id or _snowflake(answer, "id"),
        thread_id=_snowflake(answer, "channel_id") if opens_thread else thread_id,
    )


def _messages_about(webhook: Webhook, key: str) -> QuerySet[Post]:
    return webhook.posts.filter(key=key).exclude(key="").exclude(message_id="")


def _embeds(webhook: Webhook, news: News) -> list[dict[str, Any]]:
    """One embed, and a second for the lines that the first cannot hold."""
    link = webhook.link_to(news.path)
    title = discord_text.escaped(news.headline, TITLE_LENGTH)
    footer = discord_text.plain(webhook.campaign.name, FOOTER_LENGTH)
    room = MESSAGE_LENGTH - discord_text.length(f"{title}{footer}\n{link}")
    text = discord_text.paragraph(news.lines, room)

    embed: dict[str, Any] = {"title": title}
    # Discord may refuse a whole post whose `url` has a bare name, such as localhost.
    if "." in (urlsplit(link).hostname or ""):
        embed["url"] = link
    else:
        text = f"{text}\n{link}"
    description, overflow = discord_text.split(text.strip(), DESCRIPTION_LENGTH)
    if description:
        embed["description"] = description
    embeds = [embed]
    if overflow:
        embeds.append({"description": overflow})
    embeds[-1]["footer"] = {"text": footer}
    return embeds


def _url(webhook: Webhook, edited_id: str, thread_id: str) -> str:
    """The pasted address keeps its query, which may name a thread."""
    parts = urlsplit(webhook.url)
    path = parts.path.rstrip("/")
    query = dict(parse_qsl(parts.query))
    if thread_id:
        query["thread_id"] = thread_id
    if edited_id:
        path += f"/messages/{edited_id}"
    else:
        query["wait"] = "true"
    return parts._replace(path=path, query=urlencode(query)).geturl()


def _wait_for_allowance(answer: transport.Answer) -> float:
    if answer.headers.get("X-RateLimit-Remaining") != "0":
        return 0
    return seconds(answer.headers.get("X-RateLimit-Reset-After"))


def _snowflake(answer: transport.Answer, name: str) -> str:
    value = str(answer.body.get(name, ""))
    return value if SNOWFLAKE.fullmatch(value) else ""
