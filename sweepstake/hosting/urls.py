from django.urls import path

from . import views

app_name = "hosting"
urlpatterns = [
    path("healthz", views.health, name="health"),
    path("demo/<slug:slug>/next/", views.play_next, name="play-next"),
]
