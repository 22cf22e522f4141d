from django.apps import AppConfig


class CombatConfig(AppConfig):
    name = "combat"

    def ready(self) -> None:
        # They register their regions.
        from .panel import region  # noqa: F401
        from .regions import bar, board, headline, prompts, troubles  # noqa: F401
        from .rulebook import options  # noqa: F401
