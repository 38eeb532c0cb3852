"""Importing a list, through the API and through the page."""

from tests.clients import text_of


def send(force, text, by=None, query="", **body):
    return (by or force).api.post(f"{force.path}imports/{query}", text=text, **body)


def answer_the_proposal(force, approved=True):
    (proposal,) = force.proposals
    force.club.api.post(f"{force.path}proposals/{proposal['id']}/", approved=approved)


class ImportPage:
    """The preview, which sends back what it shows as a browser without scripts would."""

    def __init__(self, force, text, by=None):
        self.browser = (by or force).browser
        self.url = f"/{force.path}import/"
        self.response = self.browser.post(self.url, {"text": text})

    @property
    def text(self):
        return text_of(self.response)

    def offers(self, index):
        return dict(self.response.context["form"].fields[f"accept-{index}"].widget.choices)

    def change(self, **answers):
        """With scripts, each change is sent at once, and the page follows it."""
        self.response = self._post(answers, headers={"HX-Request": "true"})

    def confirm(self, **answers):
        """Gives the receipt, or None if the preview is shown again."""
        self.response = self._post(answers, follow=True)
        if not self.response.redirect_chain:
            return None
        return " ".join(str(message) for message in self.response.context["messages"])

    def _post(self, answers, **options):
        context = self.response.context
        values = {field.name: field.value() for field in context["form"]}
        values |= {"-".join(name.rsplit("_", 1)): value for name, value in answers.items()}
        sent = {name: value for name, value in values.items() if value not in (None, False)}
        return self.browser.post(self.url, sent | {"carried": context["carried"]}, **options)
