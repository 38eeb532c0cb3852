from django import template

from warledger.people.services import accounts

register = template.Library()


@register.simple_tag
def open_signup() -> bool:
    return accounts.signup_is_open()
