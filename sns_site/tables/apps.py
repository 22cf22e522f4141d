from django.apps import AppConfig


class TablesConfig(AppConfig):
    name = "sns_site.tables"

    def ready(self) -> None:
        from .live import log, seats  # noqa: F401  They register their regions.
