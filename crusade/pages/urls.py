from django.urls import path

from crusade.pages import (
    battles,
    cards,
    forces,
    honours,
    imports,
    mustering,
    report,
    requisitions,
    rules,
)

urlpatterns = [
    path("rules/", rules.as_written, name="rules"),
    path("campaigns/<uuid:pk>/rules/", rules.of_campaign, name="campaign-rules"),
    path("campaigns/<uuid:pk>/force/", forces.mine, name="my-force"),
    path("campaigns/<uuid:pk>/forces/new/", forces.new, name="force-new"),
    path("campaigns/<uuid:pk>/battles/", battles.index, name="battles"),
    path("campaigns/<uuid:pk>/battles/new/", battles.new, name="battle-new"),
    path("forces/<uuid:pk>/", forces.order_of_battle, name="force"),
    path("forces/<uuid:pk>/accounts/", forces.accounts, name="force-accounts"),
    path("forces/<uuid:pk>/edit/", forces.edit, name="force-edit"),
    path("forces/<uuid:pk>/disband/", forces.disband, name="force-disband"),
    path("forces/<uuid:pk>/adjust/", forces.adjust, name="force-adjust"),
    path("forces/<uuid:pk>/import/", imports.paste, name="force-import"),
    path("forces/<uuid:pk>/cards/new/", cards.add, name="card-new"),
    path("forces/<uuid:pk>/requisitions/", requisitions.shop, name="requisitions"),
    path(
        "forces/<uuid:pk>/requisitions/supply/",
        requisitions.increase_supply,
        name="increase-supply",
    ),
    path("cards/<uuid:pk>/", cards.card, name="card"),
    path("cards/<uuid:pk>/edit/", cards.edit, name="card-edit"),
    path("cards/<uuid:pk>/remove/", cards.remove, name="card-remove"),
    path("cards/<uuid:pk>/adjust/", cards.adjust, name="card-adjust"),
    path("cards/<uuid:pk>/honour/", honours.honour, name="card-honour"),
    path("cards/<uuid:pk>/honour/decline/", honours.decline, name="card-decline"),
    path("cards/<uuid:pk>/out-of-action/", honours.consequence, name="card-consequence"),
    path(
        "cards/<uuid:pk>/requisitions/<slug:kind>/", requisitions.for_card, name="card-requisition"
    ),
    path("battles/<uuid:pk>/", battles.battle, name="battle"),
    path("battles/<uuid:pk>/call-off/", battles.cancel, name="battle-cancel"),
    path("sides/<uuid:pk>/muster/", mustering.army, name="muster"),
    path("sides/<uuid:pk>/orders/", mustering.orders, name="orders"),
    path("sides/<uuid:pk>/report/", report.report, name="report"),
    path("sides/<uuid:pk>/confirm/", battles.confirm, name="result-confirm"),
    path("sides/<uuid:pk>/dispute/", battles.dispute, name="result-dispute"),
]
