"""A class may have any name, on any system."""

import ntpath
from contextlib import closing
from pathlib import PureWindowsPath

import pytest

from cardlab.results.class_file import class_names, folder, path_of
from cardlab.results.store import Store


@pytest.fixture(autouse=True)
def _own_folder(tmp_path, monkeypatch):
    monkeypatch.setenv("CARDLAB_DATA", str(tmp_path))


def code_of(path):
    with closing(Store(path)) as store:
        return store.code


@pytest.mark.parametrize(
    "name",
    [
        *("COM1", "Aux", "nul", "con.2", "PRN . b", "LPT²", "CONIN$", "Auxiliary"),
        *("Year 9.", "..", "9:30", 'a\\b/c*?"<>|', "100%41", "数" * 40, "Ж" * 40),
    ],
    ids=ascii,
)
def test_a_class_is_made_listed_and_found_again(name):
    code = code_of(path_of(name))
    (file,) = folder().iterdir()
    reserved = getattr(ntpath, "isreserved", lambda name: PureWindowsPath(name).is_reserved())
    assert not reserved(file.name)
    assert class_names() == [name]
    with closing(Store(path_of(name.swapcase()))) as store:
        assert (store.name, store.code) == (name, code)


@pytest.mark.parametrize(
    ("file", "typed"),
    [
        ("Ann%C3%A9e 9%2F1", "année 9/1"),
        ("Year 9 (1)", "Year 9 (1)"),  # as a browser names a second backup
        ("Anne\u0301e", "Ann\u00e9e"),
    ],
)
def test_a_file_is_found_however_its_name_is_spelt(file, typed):
    assert code_of(folder() / f"{file}.sqlite3") == code_of(path_of(typed))


def test_a_file_with_a_devices_name_opens_where_it_can_exist():
    folder().mkdir()
    if (path := folder() / "Aux.sqlite3").exists():
        pytest.skip("On Windows this name is a device.")
    assert code_of(path) == code_of(path_of("aux"))
