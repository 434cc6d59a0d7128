"""`cardlab hub`: one student's server, which JupyterHub starts."""

import argparse
import json
import os
import sys
from importlib.util import find_spec
from pathlib import Path

from cardlab.lessons.folders import HOME_PAGE, copy_missing, site_notebooks
from cardlab.text.refusal import Refusal

_TILE = {
    "title": "cardlab",
    "path_info": f"voila/render/{HOME_PAGE}",
    "icon_path": str(Path(__file__).with_name("icon.svg")),
}
_IDLE_SECONDS = 600  # for a kernel whose page has gone


def hub(args: argparse.Namespace) -> None:
    if "JUPYTERHUB_API_TOKEN" not in os.environ:
        raise Refusal("JupyterHub runs this command for you. On your own, use: cardlab lab")
    if not (find_spec("jupyterhub") and find_spec("jupyter_server_proxy")):
        raise Refusal("Install cardlab with its [hub] extra, which JupyterHub needs.")
    from jupyter_core.paths import jupyter_runtime_dir

    from cardlab.hosts.jupyter.settings import ThisPython, use_cardlab_files

    source, folder = site_notebooks(args.folder), Path.home() / "cardlab-notebooks"
    (folder / HOME_PAGE).unlink(missing_ok=True)  # an old one would not list new pages
    copy_missing(source, folder)
    settings = {
        "ServerApp": {
            "root_dir": str(folder),
            "kernel_spec_manager_class": f"{ThisPython.__module__}.{ThisPython.__name__}",
        },
        "MappingKernelManager": {"cull_idle_timeout": _IDLE_SECONDS},
        "VoilaConfiguration": {"show_tracebacks": True},
        # This extension is here for its launcher tile alone, so it is given no host to proxy to.
        "ServerProxy": {"servers": {"cardlab": {"launcher_entry": _TILE}}, "host_allowlist": []},
    }
    _configure(Path(jupyter_runtime_dir(), "cardlab"), json.dumps(settings))
    use_cardlab_files()
    os.chdir(folder)  # where the settings look for the files that a site may hand out
    os.execv(sys.executable, [sys.executable, "-P", "-m", "jupyterhub.singleuser"])


def _configure(folder: Path, settings: str) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "jupyter_server_config.json").write_text(settings, encoding="utf-8")
    paths = [str(folder), os.environ.get("JUPYTER_CONFIG_PATH", "")]
    os.environ["JUPYTER_CONFIG_PATH"] = os.pathsep.join(filter(None, paths))
