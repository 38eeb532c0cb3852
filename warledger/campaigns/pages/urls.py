from allauth.account import views as allauth
from django.urls import path

from warledger.campaigns.pages import account, campaigns, home, seats, signing_in

urlpatterns = [
    path("", home.home, name="home"),
    path("healthz", home.healthz, name="healthz"),
    path("accounts/login/", allauth.login, name="account_login"),
    path("accounts/logout/", allauth.logout, name="account_logout"),
    path("accounts/signup/", signing_in.sign_up, name="account_signup"),
    path("accounts/first/<str:token>/", signing_in.first_account, name="first-account"),
    path("invitations/<str:token>/", signing_in.invitation, name="invitation"),
    path("account/", account.account, name="account"),
    path("account/password/", account.ChangePassword.as_view(), name="password"),
    path("account/tokens/<uuid:pk>/revoke/", account.revoke_token, name="token-revoke"),
    path("account/others/<str:username>/", account.allow_campaigns, name="account-allow"),
    path("campaigns/new/", campaigns.new, name="campaign-new"),
    path("campaigns/<uuid:pk>/", campaigns.overview, name="campaign"),
    path("campaigns/<uuid:pk>/log/", campaigns.log, name="log"),
    path("campaigns/<uuid:pk>/settings/", campaigns.settings, name="campaign-settings"),
    path("campaigns/<uuid:pk>/delete/", campaigns.delete, name="campaign-delete"),
    path("campaigns/<uuid:pk>/players/", seats.players, name="players"),
    path("seats/<uuid:pk>/name/", seats.rename, name="seat-rename"),
    path("seats/<uuid:pk>/new-link/", seats.renew_link, name="seat-link"),
]
