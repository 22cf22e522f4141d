from django.apps import AppConfig


class InventoryConfig(AppConfig):
    name = "inventory"

    def ready(self) -> None:
        from . import gear, sheet, stash  # noqa: F401  They register their regions.
