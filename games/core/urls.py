from django.urls import path

from . import views

app_name = "core"
urlpatterns = [
    path("buy/", views.buy, name="buy"),
    path("receipt/", views.receipt, name="receipt"),
]
