import contextlib
from collections.abc import Callable
from typing import Any

from django.contrib import messages
from django.contrib.auth import login
from django.contrib.auth import views as auth_views
from django.contrib.auth.decorators import login_required
from django.contrib.messages.views import SuccessMessageMixin
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse, reverse_lazy
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters

from sweepstake.admin.pages import posted
from sweepstake.refusal import Refusal

from . import actions
from .forms import JoinForm, NameForm, SignInForm
from .models import Office, User

BACKEND = "django.contrib.auth.backends.ModelBackend"


def signed_in(request: HttpRequest) -> User:
    """The user, in a view that requires one."""
    assert isinstance(request.user, User)
    return request.user


def set_up(request: HttpRequest, token: str) -> HttpResponse:
    if request.user.is_authenticated and not Office.get().founded:  # by company sign-in
        with contextlib.suppress(Refusal):
            actions.found(token=token, user=signed_in(request))
            return redirect("admin:index")
    return _new_account(
        request,
        token,
        check=actions.check_setup_token,
        create=actions.create_first_organiser,
        template="accounts/set_up.html",
        then=reverse("admin:index"),
    )


def join(request: HttpRequest, token: str) -> HttpResponse:
    then = request.GET.get("next", "")
    if not (then.startswith("/") and url_has_allowed_host_and_scheme(then, allowed_hosts=None)):
        then = reverse("home")
    if request.user.is_authenticated:
        return redirect(then)
    return _new_account(
        request,
        token,
        check=actions.check_invite,
        create=actions.join,
        template="accounts/join.html",
        then=then,
    )


@never_cache
@sensitive_post_parameters("password")
def _new_account(
    request: HttpRequest,
    token: str,
    *,
    check: Callable[[Office, str], None],
    create: Callable[..., User],
    template: str,
    then: str,
) -> HttpResponse:
    try:
        check(Office.get(), token)
    except Refusal as refusal:
        context = {"reason": refusal, "next": then}
        return render(request, "accounts/dead_link.html", context, status=403)
    form = JoinForm(posted(request))
    if form.is_valid():
        try:
            user = create(token=token, **form.cleaned_data)
        except Refusal as refusal:
            form.add_error(None, str(refusal))
        else:
            login(request, user, BACKEND)
            return redirect(then)
    return render(request, template, {"form": form, "next": then})


@login_required
def account(request: HttpRequest) -> HttpResponse:
    user = signed_in(request)
    form = NameForm(posted(request), initial={"name": user.name})
    if form.is_valid():
        actions.rename(user=user, name=form.cleaned_data["name"], by=user)
        messages.success(request, _("Your name is saved."))
        return redirect("accounts:account")
    return render(request, "accounts/account.html", {"form": form})


class SignIn(auth_views.LoginView):
    form_class = SignInForm
    template_name = "accounts/sign_in.html"


class ChangePassword(SuccessMessageMixin, auth_views.PasswordChangeView):  # type: ignore[type-arg]
    template_name = "accounts/password.html"
    success_url = reverse_lazy("accounts:account")
    success_message = gettext_lazy("Your password is changed.")


class ResetPassword(SuccessMessageMixin, auth_views.PasswordResetConfirmView):  # type: ignore[type-arg]
    template_name = "accounts/reset.html"
    success_url = reverse_lazy("home")
    success_message = gettext_lazy("Your new password is set.")
    post_reset_login = True
    post_reset_login_backend = BACKEND

    def get_user(self, uidb64: str) -> Any:
        user = super().get_user(uidb64)
        return user if user and user.is_active else None
