from django.http import FileResponse, HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from warledger.access import Actor
from warledger.hosting import backup_folder, services
from warledger.hosting.responses import backup_response
from warledger.web.submission import Done, submit_button


@require_safe
def show(request: HttpRequest) -> HttpResponse:
    context = {"status": services.status(actor=Actor.of(request)), "folder": backup_folder.path()}
    return render(request, "hosting/host.html", context)


@require_POST
def back_up(request: HttpRequest) -> HttpResponse:
    def begin() -> Done:
        services.back_up(actor=Actor.of(request))
        return Done(reverse("host"))

    return submit_button(request, begin, reverse("host"))


@require_safe
def download(request: HttpRequest) -> FileResponse:
    return backup_response(Actor.of(request))
