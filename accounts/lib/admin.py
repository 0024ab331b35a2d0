"""The admin site, and the ModelAdmin that every model starts from."""

import re
from functools import cached_property
from typing import Any, ClassVar

from django.contrib import admin
from django.contrib.auth.views import redirect_to_login
from django.core.paginator import Paginator
from django.db.models import Model, Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from accounts.lib import name_keys
from accounts.lib.errors import RequestError

NEVER_SHOWN = {"seed", "invitation", "digest", "password", "secret", "token"}
"""Fields of these names, in any model."""

MOST_LISTED = 10_000

BY_MATCH = ("match__id__exact",)
BY_PLAYER = ("player__spelling__contains",)


def _as_stored(lookup: str, term: str) -> str:
    """SQLite's `icontains` knows the case of only English letters. These two know all."""
    if lookup.endswith("spelling__contains"):
        return name_keys.spelling(term)
    return re.escape(term) if lookup.endswith("__iregex") else term


class CappedPaginator(Paginator[Any]):
    @cached_property
    def count(self) -> int:
        """Counting a whole table is slow, and whatever lies further is found by searching."""
        assert isinstance(self.object_list, QuerySet)
        return self.object_list.order_by().values("pk")[:MOST_LISTED].count()


class ReadOnlyAdmin(admin.ModelAdmin[Any]):
    """Read-only but for its `editable` fields. It shows no secret, and suits a large table."""

    hidden: tuple[str, ...] = ()
    editable: tuple[str, ...] = ()
    linked_by: tuple[str, ...] = ()
    """Foreign keys that a link may filter by, though the list offers no such filter."""
    also_joined: tuple[str, ...] = ()
    """Further relations, which the names of a row's foreign keys need."""

    ordering: ClassVar[tuple[str, ...]] = ("-pk",)
    sortable_by = ()
    paginator = CappedPaginator
    list_per_page = 50
    show_full_result_count = False
    show_facets = admin.ShowFacets.NEVER

    def get_fields(self, request: HttpRequest, obj: Model | None = None) -> list[Any]:
        fields = [*self.opts.concrete_fields, *self.opts.many_to_many]
        return [field.name for field in fields if field.name not in {*NEVER_SHOWN, *self.hidden}]

    def get_readonly_fields(self, request: HttpRequest, obj: Model | None = None) -> list[str]:
        return [name for name in self.get_fields(request, obj) if name not in self.editable]

    def get_list_select_related(self, request: HttpRequest) -> list[str]:
        links = [field for field in self.opts.concrete_fields if field.is_relation]
        shown = [f.name for f in links if f.name in self.list_display or not f.null]
        return [*shown, *self.also_joined]

    def lookup_allowed(self, lookup: str, value: Any, request: HttpRequest | None = None) -> bool:
        """Django would allow any field, and `?seed__startswith=` spells a secret out."""
        if lookup in {f"{name}__exact" for name in self.linked_by}:
            return bool(re.fullmatch(r"[0-9]{1,18}", value))
        allowed = {f"{name}__exact" for name in self.list_filter}
        return lookup in allowed and "\0" not in value

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Any], search_term: str
    ) -> tuple[QuerySet[Any], bool]:
        """Each of `search_fields` is a whole lookup, and any one of them may match."""
        if not (term := search_term.strip()):
            return queryset, False
        if "\0" in term:
            return queryset.none(), False
        asked = [(lookup, _as_stored(lookup, term)) for lookup in self.search_fields]
        return queryset.filter(Q(*asked, _connector=Q.OR)), False

    def get_object(self, request: HttpRequest, object_id: str, from_field: Any = None) -> Any:
        return None if "\0" in object_id else super().get_object(request, object_id, from_field)

    def get_view_on_site_url(self, obj: Any = None) -> str | None:
        return obj.get_absolute_url() if hasattr(obj, "get_absolute_url") else None

    def save_model(self, request: HttpRequest, obj: Model, form: Any, change: bool) -> None:
        # The site may have changed the other fields since this row was read.
        obj.save(update_fields=form.changed_data)

    def has_module_permission(self, request: HttpRequest) -> bool:
        return request.user.is_staff

    def has_view_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return request.user.is_staff

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return request.user.is_staff and bool(self.editable)

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False


class StaffSite(admin.AdminSite):
    """It takes no password itself: the site's own forms do, under their rate limits."""

    index_title = _("Records")

    def register(self, model_or_iterable: Any, admin_class: Any = None, **options: Any) -> None:
        """A model is read-only by default.

        Django's and allauth's own admins are left out. They show second factors' secrets, and
        would let staff confirm an address of theirs for any account.
        """
        admin_class = admin_class or ReadOnlyAdmin
        if not admin_class.__module__.startswith(("allauth.", "django.contrib.")):
            super().register(model_or_iterable, admin_class, **options)

    def login(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        if self.has_permission(request):
            return redirect("admin:index")
        if request.user.is_authenticated:
            raise RequestError(403, "not_staff", str(_("Only staff can open the admin.")))
        return redirect_to_login(request.GET.get("next") or reverse("admin:index"))

    def password_change(self, request: HttpRequest, extra_context: Any = None) -> Any:
        return redirect("account_change_password")
