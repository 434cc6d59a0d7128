"""What jupyter_server_config.json cannot hold, because it is code."""

from pathlib import Path

from traitlets.config import get_config

from cardlab.hosts.voila.handlers import end_failed_pages
from cardlab.hosts.voila.page import lesson_settings

get_config().VoilaConfiguration.update(lesson_settings(Path.cwd()))
end_failed_pages()
