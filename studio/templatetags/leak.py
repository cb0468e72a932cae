from typing import Any

from django import template

from studio.presenters.leak import in_report
from translation.models import Version

register = template.Library()


@register.simple_tag
def leak_test_of(version: Version) -> dict[str, Any]:
    return in_report(version)
