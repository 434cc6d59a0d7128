"""What jupyter_server_config.json cannot hold, because it is code."""

from traitlets.config import get_config

from cardlab.cli._hand_in_hook import add_hand_in
from cardlab.cli._site import add_site
from cardlab.cli._voila_errors import end_failed_pages

get_config().VoilaConfiguration.page_config_hook = add_site
get_config().VoilaConfiguration.prelaunch_hook = add_hand_in
end_failed_pages()
