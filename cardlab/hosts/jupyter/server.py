"""Make Jupyter use cardlab's Python, page template and settings, and serve JupyterLab so."""

import os
import secrets
import socket
import sys
from pathlib import Path

from ipykernel.kernelspec import RESOURCES, get_kernel_dict
from jupyter_client.kernelspec import NATIVE_KERNEL_NAME, KernelSpec, KernelSpecManager

from cardlab.hosts.serving import run_until_stopped, set_up_process
from cardlab.lessons.contents import HOME_PAGE

# Laid out as Jupyter expects both a data folder and a configuration folder to be.
_FOLDER = Path(__file__).resolve().parent / "share"
_LONGEST_SOCKET_PATH = 100  # in bytes, on a Mac


def use_cardlab_files(*more: Path) -> None:
    """Put cardlab's template and settings, and any `more` folders, first on Jupyter's paths."""
    for variable in ("JUPYTER_PATH", "JUPYTER_CONFIG_PATH"):
        paths = [*map(str, (_FOLDER, *more)), os.environ.get(variable, "")]
        os.environ[variable] = os.pathsep.join(filter(None, paths))


def kernel_sockets(folder: str) -> dict[str, str]:
    """A kernel manager's settings, for a kernel that listens on files in `folder`, not on ports.

    Jupyter finds five free ports, lets them go, and starts a kernel that needs a second or more
    to claim them. If any program takes one meanwhile, the kernel dies. Windows has only ports.
    """
    path = str(Path(folder, secrets.token_hex(6)))
    if sys.platform == "win32" or len(os.fsencode(path)) > _LONGEST_SOCKET_PATH:
        return {}
    return {"transport": "ipc", "ip": path}


class ThisPython(KernelSpecManager):
    """Offers one kernel: the running Python, which is the one known to have cardlab."""

    def find_kernel_specs(self) -> dict[str, str]:
        return {NATIVE_KERNEL_NAME: RESOURCES}

    def get_kernel_spec(self, kernel_name: str) -> KernelSpec:
        # A kernel shares the server's terminal, so it is kept as quiet as the server.
        spec = get_kernel_dict(extra_arguments=["--log-level=ERROR"])
        return KernelSpec(resource_dir=RESOURCES, **spec)


def serve_lab(
    folder: Path, listener: socket.socket, *, browser: bool = False, verbose: bool = False
) -> None:
    """Run JupyterLab in `folder` until the user stops it."""
    from jupyterlab.labapp import LabApp  # the app starts sooner without it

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
