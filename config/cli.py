"""`manage.py` in a checkout, and `plaza` once installed."""

import gc
import os
import sys
from importlib import import_module

from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line

from games.plugins import PluginError


def main() -> None:
    # By default the collector runs hundreds of times as we start, and often within one move.
    gc.set_threshold(20_000)
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
    try:
        import_module(os.environ["DJANGO_SETTINGS_MODULE"])
        execute_from_command_line()
    except (ImproperlyConfigured, PluginError) as error:
        sys.exit(str(error))
