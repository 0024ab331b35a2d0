"""The pages of text, and the staff's pages that change them and the site's name and look."""

from django.conf import settings
from django.contrib import messages
from django.contrib.admin.models import CHANGE, DELETION, LogEntry
from django.db import transaction
from django.db.models import Model
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import path
from django.utils import translation
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_safe

from accounts.authentication import caller
from accounts.branding import brand, default_texts, pages
from accounts.branding.forms import BrandingForm, PageTextForm
from accounts.lib.rate_limits import Limit
from accounts.models import Branding, PageText
from accounts.views.decorators import for_staff

LOGO_UPLOADS = Limit("logo_uploads", 20, 60)


@require_safe
def read(request: HttpRequest, page: str) -> HttpResponse:
    own = pages.written(page, translation.get_language())
    context = {"name": page, "title": pages.TITLES[page], "own": own}
    text = own.text if own else default_texts.text(page)
    return render(request, "site/page.html", context | {"text": text})


@for_staff
@require_http_methods(["GET", "HEAD", "POST"])
def edit_branding(request: HttpRequest) -> HttpResponse:
    brand.refresh()  # Another server may have taken the form a moment ago.
    if request.FILES:
        LOGO_UPLOADS.spend(caller(request).pk)
    if request.method == "POST":
        stored, _new = Branding.objects.get_or_create(pk=1)
        form = BrandingForm(request.POST, request.FILES, instance=stored)
    else:
        form = BrandingForm(instance=Branding.objects.first())
    if form.is_valid():
        with transaction.atomic():
            changed = ", ".join(form.changed_data).replace("upload", "logo") or "nothing"
            _log(request, form.save(), CHANGE, f"Changed {changed}.")
        brand.refresh()
        messages.success(request, _("Saved."))
        return redirect("staff-site")
    context = {"form": form, "section": "site", "titles": pages.TITLES}
    return render(request, "staff/site.html", context)


@for_staff
@require_http_methods(["GET", "HEAD", "POST"])
def edit_text(request: HttpRequest) -> HttpResponse:
    page = request.GET.get("page", "about")
    language = request.GET.get("language", translation.get_language())
    if page not in pages.TITLES or language not in dict(settings.LANGUAGES):
        raise Http404
    own = PageText.objects.filter(page=page, language=language).first()
    action = request.POST.get("action")
    if action == "remove":
        if own:
            with transaction.atomic():
                _log(request, own, DELETION, f"The text was:\n\n{own.text}")
                own.delete()
        messages.success(request, _("Your text is removed."))
        return redirect(request.get_full_path())
    with translation.override(language):
        initial = {"text": own.text if own else default_texts.text(page)}
    form = PageTextForm(request.POST if request.method == "POST" else None, initial=initial)
    form.fields["text"].widget.attrs["lang"] = language
    if form.is_valid() and action != "preview":
        with transaction.atomic():
            saved, _new = PageText.objects.update_or_create(
                page=page, language=language, defaults=form.cleaned_data
            )
            _log(request, saved, CHANGE, f"The text was:\n\n{own.text if own else 'The default.'}")
        messages.success(request, _("Saved."))
        return redirect(request.get_full_path())
    context = {
        "form": form,
        "section": "site",
        "name": page,
        "title": pages.TITLES[page],
        "written_in": language,
        "own": own,
        "shown": own or pages.written(page, language),
    }
    return render(request, "staff/page_text.html", context)


def _log(request: HttpRequest, changed: Model, action: int, message: str) -> None:
    """In the admin's log, since the staff's record is of what was done about players."""
    LogEntry.objects.log_actions(caller(request).pk, [changed], action, message)


urlpatterns = [
    *(path(f"{page}/", read, {"page": page}, name=page) for page in pages.TITLES),
    path("staff/site/", edit_branding, name="staff-site"),
    path("staff/site/text/", edit_text, name="staff-page-text"),
]
