from django.apps import AppConfig


class TablesConfig(AppConfig):
    name = "sns_site.tables"
