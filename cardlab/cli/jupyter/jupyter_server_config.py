"""The one setting that jupyter_server_config.json cannot hold, because it is a function."""

from traitlets.config import get_config

from cardlab.cli._site import add_site

get_config().VoilaConfiguration.page_config_hook = add_site
