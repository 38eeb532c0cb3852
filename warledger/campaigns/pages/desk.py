from uuid import UUID

from django.http import HttpRequest, HttpResponse

from warledger.campaigns.desk import items
from warledger.web.rendering import enter, page


def desk(request: HttpRequest, pk: UUID) -> HttpResponse:
    role = enter(request, pk)
    return page(request, "campaigns/desk.html", role, tab="campaign", items=items(role))
