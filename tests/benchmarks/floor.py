"""The floors: the least that a signed-in Django view can do. This is their URLconf."""

from django.contrib.auth.decorators import login_required
from django.db import transaction
from django.http import HttpResponse
from django.urls import path

from campaign_site.states.models import State

STOCK_SESSIONS = "django.contrib.sessions.backends.db"
STOCK_MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
]


@login_required
def read(request, pk):
    return HttpResponse(State.objects.get(pk=pk).name)


@login_required
@transaction.atomic
def write(request, pk):
    state = State.objects.select_for_update().get(pk=pk)
    state.save(update_fields=["name"])
    return HttpResponse(state.name)


urlpatterns = [path("read/<int:pk>/", read), path("write/<int:pk>/", write)]
