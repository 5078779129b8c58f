"""What `--share` does: it finds this machine's addresses, and says what they expose."""

import ipaddress
import socket
import sys
from contextlib import suppress

import psutil
import segno

from explorer.hosting import HOSTING

LOOPBACK = "127.0.0.1"
EXPOSED = """\
Sharing is on. Anyone who can reach this computer can use the app, with no password and no
encryption. They can see every file given with --data or --lesson, upload tables of their own, and
keep this computer busy. They cannot see your uploads, your tab or any other file."""


def network_addresses() -> list[str]:
    """This machine's own, read from its interfaces, with virtual ones last."""
    up = {name for name, state in psutil.net_if_stats().items() if state.isup}
    found = [
        (name.startswith(("docker", "br-", "virbr", "vEthernet", "vmnet", "tun", "utun")), address)
        for name, entries in psutil.net_if_addrs().items()
        for entry in entries
        if name in up and entry.family == socket.AF_INET
        for address in [ipaddress.IPv4Address(entry.address)]
        if not (address.is_loopback or address.is_link_local)
    ]
    return [str(address) for _, address in sorted(found, key=lambda entry: entry[0])]


def share_on(port: int) -> list[str]:
    """Says what sharing exposes, and gives the flags that turn it on."""
    if not (addresses := network_addresses()):
        raise ValueError("This computer is on no network, so there is nobody to share with.")
    HOSTING.address = f"http://{addresses[0]}:{port}"
    print(EXPOSED, *(f"Others open http://{address}:{port}" for address in addresses), sep="\n")
    with suppress(UnicodeEncodeError):
        "▀▄█".encode(sys.stdout.encoding)  # no code where its blocks cannot be written
        segno.make_qr(HOSTING.address).terminal(compact=True)
    print("In the app, Share shows a QR code of the present picture.")
    return [f"--server.allowedHosts={host}" for host in ("localhost", LOOPBACK, *addresses)]
