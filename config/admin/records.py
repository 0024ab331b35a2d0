"""The admin that every model starts from: read-only, discreet, and quick on a large table."""

from functools import cached_property
from typing import Any, ClassVar

from django.contrib import admin
from django.core.paginator import Paginator
from django.db.models import Model, QuerySet
from django.http import HttpRequest

NEVER_SHOWN = {"seed", "invitation", "digest", "password", "secret", "token"}
"""Fields of these names, in any model."""

MOST_LISTED = 10_000


class FirstRows(Paginator[Any]):
    @cached_property
    def count(self) -> int:
        """Counting a whole table is slow, and whatever lies further is found by searching."""
        assert isinstance(self.object_list, QuerySet)
        return self.object_list.order_by().values("pk")[:MOST_LISTED].count()


class Records(admin.ModelAdmin[Any]):
    hidden: tuple[str, ...] = ()
    editable: tuple[str, ...] = ()

    ordering: ClassVar[tuple[str, ...]] = ("-pk",)
    sortable_by = ()
    paginator = FirstRows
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
        return [field.name for field in links if field.name in self.list_display or not field.null]

    def lookup_allowed(self, lookup: str, value: Any, request: HttpRequest | None = None) -> bool:
        """Django would allow any field, and `?seed__startswith=` spells a secret out."""
        return lookup in {f"{name}__exact" for name in self.list_filter} and "\0" not in value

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
