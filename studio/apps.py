import logging

from django.apps import AppConfig
from django.db.models.signals import pre_migrate

from studio.logs import discreet_record
from translation.signals import work_changed


class StudioConfig(AppConfig):
    name = "studio"

    def ready(self) -> None:
        from studio.archives.migrating import back_up_first
        from studio.layer import tell_pages

        work_changed.connect(tell_pages)
        pre_migrate.connect(back_up_first, sender=self)
        logging.setLogRecordFactory(discreet_record)
