"""The shipped notebooks that may have experiments, for the pool page and the class."""

from functools import partial
from pathlib import Path

from cardlab.course import LESSONS, title_of
from cardlab.games import GAMES
from cardlab.lessons.contents import SECTIONS
from cardlab.lessons.notebook import file_for
from cardlab.lessons.reader import experiments_in
from cardlab.results.migrations.released_experiments import released_experiments
from cardlab.results.pooling.pool_page import Source
from cardlab.screens.explorers.asked import Asked


def experiment_pages(notebooks: Path) -> dict[str, str]:
    """The lessons, and each registered game that has a notebook: titles, by path."""
    games = [name for name in GAMES if _file(notebooks, f"games/{name}").is_file()]
    pages = {f"lessons/{name}": title_of(name) for name in LESSONS}
    pages["explore/experiment"] = "Predict, then deal: the explorer"
    return pages | {f"games/{name}": f"The maths inside {GAMES[name].title}" for name in games}


def lesson_pages(notebooks: Path) -> dict[str, str]:
    """What a class can go through as steps: titles, by path."""
    pages = {f"lessons/{name}": title_of(name) for name in LESSONS} | SECTIONS["Explore"]
    games = [name for name in GAMES if _file(notebooks, f"games/{name}").is_file()]
    return pages | {f"games/{name}": f"Learn {GAMES[name].title}" for name in games}


def pool_menu(notebooks: Path) -> dict[str, Source]:
    """By title. No notebook is run until it is chosen."""
    titles, released = experiment_pages(notebooks), released_experiments()
    return {
        titles.get(path, path): Source(partial(_offered, notebooks, path), released.get(path, []))
        for path in {**titles, **released}
    }


def _offered(notebooks: Path, path: str) -> list[Asked]:
    file = _file(notebooks, path)
    return list(experiments_in(file).values()) if file.is_file() else []


def _file(notebooks: Path, path: str) -> Path:
    return file_for(notebooks / f"{path}.ipynb")
