"""Tags and filters that every template has."""

from uuid import uuid4

from django import template
from django.urls import reverse
from django.utils.html import format_html
from django.utils.safestring import SafeString

from warledger.campaigns.services import accounts

register = template.Library()


@register.simple_tag(takes_context=True)
def form_keys(context: template.Context) -> SafeString:
    """The CSRF token, and the request key that makes a double tap count once."""
    return format_html(
        '<input type="hidden" name="csrfmiddlewaretoken" value="{}">'
        '<input type="hidden" name="request_key" value="{}">',
        context["csrf_token"],
        uuid4(),
    )


@register.simple_tag(takes_context=True)
def tab_link(context: template.Context, tab: str, label: str, url_name: str) -> SafeString:
    url = reverse(url_name, args=[context["campaign"].pk])
    current = "page" if context.get("tab") == tab else "false"
    return format_html('<a href="{}" aria-current="{}">{}</a>', url, current, label)


@register.simple_tag
def open_signup() -> bool:
    return accounts.signup_is_open()


@register.simple_tag
def icon(name: str) -> SafeString:
    return format_html('<svg class="icon" aria-hidden="true"><use href="#{}"/></svg>', name)


@register.filter
def figure(number: int) -> str:
    return f"{number:,}".replace("-", "−")


@register.filter
def signed(number: int) -> str:
    return f"{number:+,}".replace("-", "−")
