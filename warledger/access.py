"""Who may see and do what. What someone may not see is a 404; what they may not do is a 403."""

from dataclasses import dataclass
from uuid import UUID

from django.core.exceptions import PermissionDenied
from django.db.models import Q, QuerySet
from django.http import Http404, HttpRequest
from django.shortcuts import get_object_or_404

from warledger.models import Account, ApiToken, Campaign, Seat

SEAT_LINKS = "seat_links"


@dataclass(frozen=True)
class Actor:
    """Whoever is asking: an account, a browser that has opened seat links, or a visitor."""

    account: Account | None = None
    # For code that acts as a seat with nobody behind it, such as a sample campaign.
    seat: Seat | None = None
    # Each seat's id, and the version of the link that opened it.
    links: tuple[tuple[str, int], ...] = ()
    # Whether the account asks through a read-only token.
    read_only: bool = False

    @classmethod
    def of(cls, request: HttpRequest) -> "Actor":
        if isinstance(request.user, Account):
            token = getattr(request, "auth", None)
            return cls(request.user, read_only=isinstance(token, ApiToken) and token.read_only)
        session = getattr(request, "session", {})
        return cls(links=tuple(session.get(SEAT_LINKS, {}).items()))

    @property
    def key(self) -> str:
        """What tells this actor's request keys from other people's. Empty for a visitor."""
        if self.account:
            return f"account:{self.account.pk}"
        if self.links:
            seat_id, version = self.links[0]
            return f"link:{seat_id}.{version}"
        return ""

    @property
    def seats(self) -> QuerySet[Seat]:
        if self.account:
            return Seat.objects.filter(account=self.account)
        if self.seat:
            return Seat.objects.filter(pk=self.seat.pk)
        opened = Q(pk__in=[])
        for seat_id, version in self.links:
            opened |= Q(pk=seat_id, link_version=version)
        return Seat.objects.filter(opened, account=None, is_officer=False, removed=False)

    @property
    def campaigns(self) -> QuerySet[Campaign]:
        """The campaigns that this actor may read."""
        return Campaign.objects.filter(Q(published=True) | Q(pk__in=self.seats.values("campaign")))

    @property
    def accounts(self) -> QuerySet[Account]:
        """The accounts that this actor may see: the host sees all."""
        if self.account is None:
            return Account.objects.none()
        if self.account.is_host:
            return Account.objects.all()
        return Account.objects.filter(pk=self.account.pk)

    def role_in(self, campaign: Campaign, likely_seat: Seat | None = None) -> "Role":
        """A `likely_seat` of the campaign, already read, saves a query if it is this account's."""
        seat: Seat | None
        if likely_seat and self.account and likely_seat.account_id == self.account.pk:
            seat = likely_seat
        else:
            seat = self.seats.filter(campaign=campaign).first()
        if seat is None and not campaign.published:
            raise Http404
        if seat:
            seat.campaign = campaign
        return Role(campaign, seat)

    def enter(self, campaign_id: UUID) -> "Role":
        """As `role_in`, for a campaign that has not been read yet."""
        if seat := self.seats.filter(campaign=campaign_id).select_related("campaign").first():
            return Role(seat.campaign, seat)
        return Role(get_object_or_404(Campaign, pk=campaign_id, published=True), None)

    def require_account(self) -> Account:
        if self.account is None:
            raise PermissionDenied("Sign in first.")
        return self.account

    def require_full_access(self, secret: str) -> None:
        """Call this before showing a secret link or address, such as "a join link"."""
        if self.read_only:
            raise PermissionDenied(f"A read-only token cannot read {secret}.")

    def require_host(self) -> None:
        if not self.require_account().is_host:
            raise PermissionDenied("Only the host can do that.")

    def require_campaign_creator(self) -> Account:
        account = self.require_account()
        if not account.may_create_campaigns:
            raise PermissionDenied("The host has not allowed your account to start campaigns.")
        return account


@dataclass(frozen=True)
class Role:
    """What an actor may do in a campaign that they may read. With no seat, they only read."""

    campaign: Campaign
    seat: Seat | None

    @property
    def is_officer(self) -> bool:
        return self.seat is not None and self.seat.is_officer

    @property
    def may_write(self) -> bool:
        return self.seat is not None and not self.campaign.frozen

    @property
    def may_correct(self) -> bool:
        return self.is_officer and self.may_write

    def may_change(self, seat_id: UUID | None) -> bool:
        return self.may_write and self.acts_for(seat_id)

    def holds(self, seat_id: UUID | None) -> bool:
        return self.seat is not None and self.seat.pk == seat_id

    def acts_for(self, seat_id: UUID | None) -> bool:
        return self.is_officer or self.holds(seat_id)

    def require_seat(self) -> Seat:
        if self.seat is None:
            raise PermissionDenied("Only this campaign’s players can do that.")
        return self.seat

    def require_officer(self) -> None:
        if not self.is_officer:
            raise PermissionDenied(f"Only the {self.campaign.officer_title} can do that.")

    def require_chief(self) -> None:
        self.require_officer()
        if not self.require_seat().is_chief:
            raise PermissionDenied("A deputy cannot do that.")

    def require_acts_for(self, seat_id: UUID | None) -> None:
        if not self.acts_for(seat_id):
            title = self.campaign.officer_title
            raise PermissionDenied(f"Only its player or the {title} can do that.")
