from django.contrib.admin import apps


class AdminConfig(apps.AdminConfig):
    default = False  # Or Django would take it for the configuration of `config` itself.
    default_site = "accounts.lib.admin.StaffSite"
