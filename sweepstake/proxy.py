"""What a reverse proxy says is believed only if it really comes from the proxy."""

import contextlib
from collections.abc import Callable
from ipaddress import IPv6Address, ip_address

from django.conf import settings
from django.http import HttpRequest, HttpResponse

_Handler = Callable[[HttpRequest], HttpResponse]


def _is_proxy(text: str) -> bool:
    try:
        address = ip_address(text.strip())
    except ValueError:
        return False
    if isinstance(address, IPv6Address) and address.ipv4_mapped:
        address = address.ipv4_mapped
    return any(address in network for network in settings.PROXIES)


def trust_only_proxies(get_response: _Handler) -> _Handler:
    def middleware(request: HttpRequest) -> HttpResponse:
        meta = request.META
        if _is_proxy(meta.get("REMOTE_ADDR", "")):
            # Whatever is left of the last stranger's address, that stranger wrote.
            hops = meta.get("HTTP_X_FORWARDED_FOR", "").replace(",", " ").split()
            visitor = next((hop for hop in reversed(hops) if not _is_proxy(hop)), "")
            with contextlib.suppress(ValueError):
                meta["REMOTE_ADDR"] = str(ip_address(visitor))
        else:
            for name in ("X-Forwarded-Proto", *settings.SIGN_IN_HEADERS.values()):
                meta.pop(meta_key(name), None)
        return get_response(request)

    return middleware


def meta_key(header: str) -> str:
    return "HTTP_" + header.upper().replace("-", "_")
