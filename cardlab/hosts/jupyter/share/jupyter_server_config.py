"""What jupyter_server_config.json cannot hold, because it is code."""

from pathlib import Path

from traitlets.config import get_config

from cardlab.hosts.voila.errors import end_failed_pages
from cardlab.hosts.voila.page import add_ending
from cardlab.hosts.web.site import add_site, served_files

get_config().VoilaConfiguration.page_config_hook = add_site
get_config().VoilaConfiguration.prelaunch_hook = add_ending
get_config().VoilaConfiguration.file_allowlist = served_files(Path.cwd())
get_config().VoilaConfiguration.file_denylist = []
end_failed_pages()
