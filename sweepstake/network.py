"""The names and addresses of this machine. Nothing here sends a packet."""

import socket
from ipaddress import ip_address

import ifaddr

LOOPBACK_NAMES = ("localhost", "127.0.0.1", "[::1]")
_VIRTUAL = ("docker", "br-", "veth", "virbr", "vmnet", "vmware", "virtualbox", "hyper-v", "tun")


def office_addresses() -> list[str]:
    """IPv4 addresses that another computer might reach, the likeliest first."""
    adapters = sorted(
        ifaddr.get_adapters(), key=lambda adapter: adapter.nice_name.lower().startswith(_VIRTUAL)
    )
    addresses = (ip_address(str(ip.ip)) for each in adapters for ip in each.ips if ip.is_IPv4)
    return [str(ip) for ip in addresses if not (ip.is_loopback or ip.is_link_local)]


def own_names() -> list[str]:
    name = socket.gethostname().lower()
    return [*LOOPBACK_NAMES, name, f"{name}.local", *office_addresses()]


def is_loopback(host: str) -> bool:
    try:
        return ip_address(host.strip("[]")).is_loopback
    except ValueError:
        return host == "localhost"
