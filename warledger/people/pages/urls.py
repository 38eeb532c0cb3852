from allauth.account import views as allauth
from django.urls import path

from warledger.people.pages import account, invitations, seats, sign_in

urlpatterns = [
    path("accounts/login/", allauth.login, name="account_login"),
    path("accounts/logout/", sign_in.sign_out, name="account_logout"),
    path("accounts/signup/", sign_in.sign_up, name="account_signup"),
    path("accounts/first/<str:token>/", sign_in.first_account, name="first-account"),
    path("invitations/<str:token>/", invitations.invitation, name="invitation"),
    path("join/<str:token>/", invitations.join, name="join"),
    path(
        "accounts/reset/<str:uidb64>/<str:token>/",
        sign_in.ResetPassword.as_view(),
        name="password-reset",
    ),
    path("account/delete/", account.delete, name="account-delete"),
    path("account/others/<str:username>/reset/", account.reset_link, name="account-reset-link"),
    path("account/", account.account, name="account"),
    path("account/password/", account.ChangePassword.as_view(), name="password"),
    path("account/tokens/<uuid:pk>/revoke/", account.revoke_token, name="token-revoke"),
    path("account/others/<str:username>/", account.allow_campaigns, name="account-allow"),
    path("campaigns/<uuid:pk>/new-join-link/", invitations.renew_link, name="join-link"),
    path(
        "claims/<uuid:pk>/approve/",
        invitations.settle_claim,
        {"approved": True},
        name="claim-approve",
    ),
    path(
        "claims/<uuid:pk>/decline/",
        invitations.settle_claim,
        {"approved": False},
        name="claim-decline",
    ),
    path("claims/<uuid:claim>/withdraw/", invitations.withdraw_claim, name="claim-withdraw"),
    path("seats/<uuid:pk>/", seats.seat, name="seat"),
    path("campaigns/<uuid:pk>/players/", seats.players, name="players"),
    path("campaigns/<uuid:pk>/players/print/", seats.slips, name="seat-slips"),
    path("seats/<uuid:pk>/<slug:step>/", seats.change, name="seat-step"),
]
