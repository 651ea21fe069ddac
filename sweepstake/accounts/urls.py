from django.contrib.auth.views import LogoutView
from django.urls import path

from . import views

app_name = "accounts"
urlpatterns = [
    path("setup/<slug:token>/", views.set_up, name="set-up"),
    path("join/<slug:token>/", views.join, name="join"),
    path("sign-in/", views.SignIn.as_view(), name="sign-in"),
    path("sign-out/", LogoutView.as_view(), name="sign-out"),
    path("account/", views.account, name="account"),
    path("account/password/", views.ChangePassword.as_view(), name="password"),
    path("reset/<uidb64>/<token>/", views.ResetPassword.as_view(), name="reset"),
]
