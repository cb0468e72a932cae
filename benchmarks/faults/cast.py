"""Put some works and their people in a new studio, and print each person's session as JSON."""

import json
import os
import sys
from importlib.resources import files

import django

ROLES = ("producer", "translator", "reviewer")


def cast(works: int) -> list[tuple[int, str, str]]:
    from django.conf import settings
    from django.core.management import call_command
    from django.test import Client

    from studio import accounts
    from translation.formats.readers import read_screenplay
    from translation.screenplay import sections
    from translation.services.drafts import create_work

    call_command("migrate", verbosity=0)
    # The sample is short, and is cut small so that a run has a relay of sections to lose.
    sections.SECTION_PAGES = 1
    sample = (files("studio.sample") / "vi.fountain").read_text("utf-8")
    people = []
    for number in range(works):
        # A line of its own in each scene, so that no two works make the same request.
        original = sample.replace("#\n", f"#\n\nMưa đã {number + 2} ngày.\n").encode()
        script = read_screenplay(original, "vi.fountain")
        work = create_work(script, "vi.fountain", original, title=f"Work {number}")
        for role in ROLES:
            client = Client()
            client.force_login(accounts.invite(work, f"The {role} of {number}", role).person)
            people.append((work.pk, role, client.cookies[settings.SESSION_COOKIE_NAME].value))
    return people


if __name__ == "__main__":
    os.environ["DJANGO_SETTINGS_MODULE"] = "studio.settings"
    django.setup()
    print(json.dumps(cast(int(sys.argv[1]))))
