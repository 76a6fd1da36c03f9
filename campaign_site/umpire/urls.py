from django.urls import URLPattern

app_name = "umpire"
urlpatterns: list[URLPattern] = []
