"""What can happen to an account, or to joining. See `sweepstake.events`."""

from django.utils.translation import gettext_lazy as _

from sweepstake.events import Event

from .models import User


class AccountEvent(Event):
    account: User


class Founded(AccountEvent):
    says = _("Became the first organiser.")


class Arrived(AccountEvent):
    says = _("Arrived through company sign-in.")


class Joined(AccountEvent):
    says = _("Joined through the invite link.")


class Renamed(AccountEvent):
    """The one event that holds a person's names: they are what happened. Erasing deletes it."""

    old: str
    new: str
    says = _("Changed name from “%(old)s” to “%(new)s”.")


class MadeOrganiser(AccountEvent):
    says = _("Made an organiser.")


class LetBackIn(AccountEvent):
    says = _("Made an organiser from the command line.")


class NoLongerOrganiser(AccountEvent):
    says = _("No longer an organiser.")


class SignInAllowed(AccountEvent):
    says = _("Allowed to sign in.")


class SignInStopped(AccountEvent):
    says = _("Stopped from signing in.")


class ResetLinkIssued(AccountEvent):
    says = _("Issued a password-reset link.")


class CompanySignInChanged(AccountEvent):
    says = _("Changed the company sign-in.")


class Erased(AccountEvent):
    says = _("Erased the name and email.")


class InviteRenewed(Event):
    says = _("Renewed the invite link.")


class JoiningOpened(Event):
    domains: list[str]

    def __str__(self) -> str:
        return _("Joining is open to %s.") % (", ".join(self.domains) or _("any domain"))


class JoiningClosed(Event):
    says = _("Closed joining.")
