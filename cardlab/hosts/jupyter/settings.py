"""Make Jupyter use cardlab's Python, page template and settings."""

import os
import secrets
import sys
from pathlib import Path

from ipykernel.kernelspec import RESOURCES, get_kernel_dict
from jupyter_client.kernelspec import NATIVE_KERNEL_NAME, KernelSpec, KernelSpecManager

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
