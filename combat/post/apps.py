from django.apps import AppConfig

from sns_site.tables.signals import committed, step_taken


class PostConfig(AppConfig):
    name = "combat.post"

    def ready(self) -> None:
        from .background import hear_of_commit
        from .posts import attach_prose

        committed.connect(hear_of_commit)
        step_taken.connect(attach_prose)
