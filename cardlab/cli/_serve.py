"""`cardlab serve`: the app or a published folder, for other people."""

import argparse
import ipaddress
import secrets
from pathlib import Path

from cardlab.hosts.ports import APP_PORT, listen, local_address, own_addresses
from cardlab.lessons.contents import TEACHERS_PAGES
from cardlab.lessons.folders import SITE_RECORD, site_notebooks
from cardlab.text.wording import counted, listed


def serve(args: argparse.Namespace) -> None:
    folder = site_notebooks(args.folder)
    with listen(args.port, usual=APP_PORT, host=args.host) as listener:
        from cardlab.hosts.voila.app import serve_app
        from cardlab.hosts.voila.capacity import pages_allowed

        host, port = listener.getsockname()
        most = pages_allowed(args.max_kernels)
        print(f"Up to {counted(most, 'page')} can be open at once (--max-kernels).")
        print(audience(host, f":{port}{args.base_url}", args.behind_proxy), flush=True)
        key = _teachers_key(folder, f"http://{local_address(host)}:{port}{args.base_url}")
        serve_app(
            folder,
            listener,
            base_url=args.base_url,
            max_kernels=most,
            spare_kernels=args.spare_kernels,
            public=args.behind_proxy or not ipaddress.ip_address(host).is_loopback,
            teacher_key=key,
            verbose=args.verbose,
        )


def audience(host: str, port_and_path: str, behind_proxy: bool) -> str:
    """Say who can open the site."""
    address = ipaddress.ip_address(host)
    if address.is_loopback:
        if behind_proxy:
            return "Anyone who can reach your proxy can open it."
        return "Only this computer can open it. To let others in, add --host 0.0.0.0"
    hosts = own_addresses() if address.is_unspecified else [host]
    if not hosts:
        return "This computer is not on a network, so phones cannot open it yet."
    first, *others = [f"http://{each}{port_and_path}" for each in hosts]
    said = f"Anyone who can reach this computer can open {first}"
    return f"{said}\nIf that address does not work, try {' or '.join(others)}" if others else said


def _teachers_key(folder: Path, address: str) -> str:
    """Make the key to the teacher's pages, if they need one, and say who can open them."""
    titles = [t for page, t in TEACHERS_PAGES.items() if (folder / f"{page}.ipynb").is_file()]
    if not titles:
        return ""
    pages = listed([f"“{title}”" for title in titles])
    if (folder.parent / SITE_RECORD).is_file():
        print(f"Every visitor can open {pages}, which you chose to publish.", flush=True)
        return ""
    key = secrets.token_urlsafe(16)
    print(f"The teacher’s link opens {pages}. Keep it off the projector:")
    print(f"  {address}teacher?key={key}", flush=True)
    return key
