from django.utils.translation import gettext as _

from sweepstake.refusal import Refusal

from . import bundled
from .models import Tournament
from .plan import Plan


def find_plan(slug: str) -> Plan:
    """The stored tournament with this slug, or else the bundled one."""
    if tournament := Tournament.objects.filter(slug=slug).first():
        return tournament.plan()
    if slug in bundled.plans():
        return bundled.plans()[slug]
    known = sorted({*bundled.plans(), *Tournament.objects.values_list("slug", flat=True)})
    raise Refusal(
        _("There is no tournament “%(slug)s”. There are: %(known)s.")
        % {"slug": slug, "known": ", ".join(known)}
    )
