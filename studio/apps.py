from django.apps import AppConfig

from translation.signals import work_changed


class StudioConfig(AppConfig):
    name = "studio"

    def ready(self) -> None:
        from studio.layer import tell_pages

        work_changed.connect(tell_pages)
