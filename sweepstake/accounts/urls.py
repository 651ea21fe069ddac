from django.contrib.auth.views import LogoutView
from django.urls import path

from . import views
from ._signing_in import from_any_tab

app_name = "accounts"
urlpatterns = [
    path("setup/<slug:token>/", from_any_tab(views.set_up), name="set-up"),
    path("join/<slug:token>/", from_any_tab(views.join), name="join"),
    path("sign-in/", from_any_tab(views.SignIn.as_view()), name="sign-in"),
    path("sign-out/", from_any_tab(LogoutView.as_view()), name="sign-out"),
    path("account/", from_any_tab(views.account), name="account"),
    path("account/password/", from_any_tab(views.ChangePassword.as_view()), name="password"),
    path("reset/<uidb64>/<token>/", from_any_tab(views.ResetPassword.as_view()), name="reset"),
]
