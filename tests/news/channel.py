"""A webhook whose outbox a test reads, with no sender."""

from django.utils import timezone

from warledger.models import Campaign, Topic, Webhook


class Channel:
    def __init__(self, club, topics=Topic.values):
        Campaign.objects.filter(pk=club.id).update(has_webhooks=True)
        self.webhook = Webhook.objects.create(
            campaign_id=club.id, kind="json", url="https://example.org/hook", topics=list(topics)
        )

    def read(self):
        """The posts that are due and unread, which count as sent from here on."""
        now = timezone.now()
        due = self.webhook.posts.filter(sent=None, due__lte=now)
        posts = list(due)
        due.update(attempted=True, sent=now)
        return posts

    def read_one(self):
        (post,) = self.read()
        return post

    def stop_waiting(self):
        self.webhook.posts.update(due=timezone.now())


def words(post):
    return "\n".join([post.news["title"], *post.news["lines"]])
