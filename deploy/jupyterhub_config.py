"""JupyterHub for one school machine. docs/servers.md says how to set it up.

Each student signs in with a Linux account, and their server runs as that account.
"""

import sys
from pathlib import Path

c = get_config()  # noqa: F821
here = Path(__file__).resolve().parent

# A folder from `cardlab publish` that every student can read, or "" for all but the
# teachers' pages.
SITE = ""

# Only the accounts in users.txt, one a line, can sign in. Nobody can open another's server.
users = (here / "users.txt").read_text(encoding="utf-8-sig").split()
c.Authenticator.allowed_users = set(users)
c.Authenticator.allow_all = False
c.Authenticator.allow_existing_users = False  # so that removing a line takes effect

# Passwords must not cross the network in the clear: put an HTTPS proxy in front of this.
c.JupyterHub.bind_url = "http://127.0.0.1:8000"

c.Spawner.cmd = [sys.executable, "-P", "-m", "cardlab", "hub", *filter(None, [SITE])]
c.Spawner.default_url = "/lab"
# A whole class arrives at once.
c.Spawner.http_timeout = 300
c.Spawner.start_timeout = 300
c.JupyterHub.active_server_limit = 40  # raise it if the machine has the memory

# Stop a server that has been idle for an hour. The student's files stay.
c.JupyterHub.services = [
    {
        "name": "idle-culler",
        "command": [sys.executable, "-m", "jupyterhub_idle_culler", "--timeout=3600"],
    }
]
c.JupyterHub.load_roles = [
    {
        "name": "idle-culler",
        "scopes": ["list:users", "read:users:activity", "read:servers", "delete:servers"],
        "services": ["idle-culler"],
    }
]
