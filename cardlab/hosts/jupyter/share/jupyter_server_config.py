"""What jupyter_server_config.json cannot hold, because it is code."""

from traitlets.config import get_config

from cardlab.hosts.voila.errors import end_failed_pages
from cardlab.hosts.voila.page import add_ending
from cardlab.hosts.web.site import add_site

get_config().VoilaConfiguration.page_config_hook = add_site
get_config().VoilaConfiguration.prelaunch_hook = add_ending
end_failed_pages()
