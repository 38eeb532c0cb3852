from django import forms

from crusade.engine import doubts
from warledger.access import Role
from warledger.core.facts import Refused
from warledger.web.forms import ActionForm


class InsistForm(ActionForm):
    """After an unlikely date or score is refused, it offers a tick to say that it is meant."""

    insist = forms.BooleanField(required=False, label="Yes, that is right")
    # Whether the last refusal was of that kind.
    queried = False

    def refuse(self, refusal: Refused, role: Role | None) -> None:
        super().refuse(refusal, role)
        self.queried = any(problem.field == doubts.INSIST for problem in refusal.problems)
        if self.queried:
            self.may_override = False
