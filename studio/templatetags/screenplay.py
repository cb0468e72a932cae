from django import template

from studio.presenters.markup import block_html

register = template.Library()
register.filter("html", block_html)


@register.filter
def words(name: str) -> str:
    """`cold_reviewer` as `cold reviewer`."""
    return name.replace("_", " ")


@register.filter
def clock(seconds: int) -> str:
    return f"{seconds // 60}:{seconds % 60:02}"
