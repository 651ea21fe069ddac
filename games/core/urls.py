from django.urls import path

from . import views

app_name = "core"
urlpatterns = [
    path("money/", views.owed, name="owed"),
    path("games/<slug:slug>/buy/", views.buy, name="buy"),
    path("games/<slug:slug>/receipt/", views.receipt, name="receipt"),
    path("games/<slug:slug>/print/", views.print_own, name="print"),
    path("games/<slug:slug>/guest/<slug:token>/", views.guest, name="guest"),
    path("games/<slug:slug>/record.json", views.public_record, name="record"),
]
