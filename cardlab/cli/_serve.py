"""`cardlab serve`: the app or a published folder, for other people."""

import argparse
import ipaddress
import socket

from cardlab.cli._files import site_notebooks
from cardlab.cli._ports import APP_PORT, listen
from cardlab.ui.wording import counted


def serve(args: argparse.Namespace) -> None:
    folder = site_notebooks(args.folder)
    with listen(args.port, usual=APP_PORT, host=args.host) as listener:
        host, port = listener.getsockname()
        print(f"Up to {counted(args.max_kernels, 'page')} can be open at once (--max-kernels).")
        print(audience(host, f":{port}{args.base_url}", args.behind_proxy), flush=True)

        from cardlab.cli._app import serve_app

        serve_app(
            folder,
            listener,
            base_url=args.base_url,
            max_kernels=args.max_kernels,
            spare_kernels=args.spare_kernels,
            public=args.behind_proxy or not ipaddress.ip_address(host).is_loopback,
            verbose=args.verbose,
        )


def audience(host: str, port_and_path: str, behind_proxy: bool) -> str:
    """Say who can open the site."""
    address = ipaddress.ip_address(host)
    if not address.is_loopback:
        name = socket.gethostname() if address.is_unspecified else host
        return f"Anyone who can reach this computer can open http://{name}{port_and_path}"
    if behind_proxy:
        return "Anyone who can reach your proxy can open it."
    return "Only this computer can open it. To let others in, add --host 0.0.0.0"
