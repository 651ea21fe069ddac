from django.conf import settings
from django.http import HttpRequest

from . import full_disk
from .demo import ORGANISER, PASSWORD, PLAYER


def demo(request: HttpRequest) -> dict[str, object]:
    sign_ins = {"organiser": ORGANISER, "player": PLAYER, "password": PASSWORD}
    return {"demo": settings.DEMO and sign_ins}


def disk(request: HttpRequest) -> dict[str, object]:
    """Not called here, so that only a page that shows the warning looks at the disk."""
    return {"disk_warning": full_disk.warning}
