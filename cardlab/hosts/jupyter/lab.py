"""Serve a folder of notebooks with JupyterLab."""

import secrets
import socket
from pathlib import Path

from jupyterlab.labapp import LabApp

from cardlab.hosts.jupyter.settings import ThisPython, use_cardlab_files
from cardlab.hosts.serving import run_until_stopped, set_up_process
from cardlab.lessons.contents import HOME_PAGE


def serve_lab(
    folder: Path, listener: socket.socket, *, browser: bool = False, verbose: bool = False
) -> None:
    """Run JupyterLab in `folder` until the user stops it."""
    set_up_process(verbose)
    use_cardlab_files()
    host, port = listener.getsockname()
    listener.close()  # Jupyter opens the port for itself
    home = f"/lab/tree/{HOME_PAGE}"
    token = secrets.token_hex(24)
    # As command-line options, these win over the user's own Jupyter configuration.
    options = {
        "ServerApp.ip": host,
        "ServerApp.port": port,
        "ServerApp.port_retries": 0,
        "ServerApp.base_url": "/",
        "ServerApp.root_dir": folder,
        "ServerApp.allow_root": True,
        "ServerApp.open_browser": browser,
        "ServerApp.kernel_spec_manager_class": f"{ThisPython.__module__}.{ThisPython.__name__}",
        "IdentityProvider.token": token,
        "LabApp.open_browser": browser,
        "LabApp.default_url": home,
    }
    argv = [f"--{name}={value}" for name, value in options.items()]
    server = LabApp.initialize_server(argv)  # type: ignore[no-untyped-call]

    async def run() -> None:
        await run_until_stopped("JupyterLab", f"http://{host}:{port}{home}?token={token}")
        kernels = server.kernel_manager
        for kernel_id in kernels.list_kernel_ids():
            # Asked politely, a kernel that is still starting would print a traceback.
            if kernels.get_kernel(kernel_id).execution_state == "starting":
                await kernels.shutdown_kernel(kernel_id, now=True)
        server.stop()

    server.io_loop.add_callback(run)
    server.start()
