from django.conf import settings
from django.http import HttpRequest

from .demo import ORGANISER, PASSWORD, PLAYER


def demo(request: HttpRequest) -> dict[str, object]:
    sign_ins = {"organiser": ORGANISER, "player": PLAYER, "password": PASSWORD}
    return {"demo": settings.DEMO and sign_ins}
