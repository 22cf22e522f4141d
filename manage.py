#!/usr/bin/env python
import os
import sys

from django.core.management import execute_from_command_line

if __name__ == "__main__":
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "sns_site.settings")
    if "runserver" in sys.argv:
        os.environ.setdefault("SNS_DEBUG", "on")
    execute_from_command_line()
