import pytest

from wayword import limits
from wayword.errors import InputError
from wayword.files import read_text, replacing, write_text


def test_a_byte_order_mark_and_crlf_are_dropped(tmp_path):
    (tmp_path / "a").write_bytes(b"\xef\xbb\xbfone\r\ntwo")
    assert read_text(tmp_path / "a") == "one\ntwo"


def test_unreadable_files_say_why(tmp_path):
    (tmp_path / "wide").write_bytes("café".encode("utf-16"))
    with (tmp_path / "huge").open("wb") as file:
        file.truncate(limits.FILE_BYTES + 1)
    for name, cause in {
        "wide": "not UTF-8",
        "huge": "64 MB",
        "absent": "No such file",
        "": "directory",
    }.items():
        with pytest.raises(InputError, match=cause):
            read_text(tmp_path / name)


def test_an_interrupted_write_loses_nothing(tmp_path):
    path = tmp_path / "a.txt"
    write_text(path, "old")
    with pytest.raises(KeyboardInterrupt), replacing(path) as scratch:
        scratch.write_text("half")
        raise KeyboardInterrupt
    assert [file.read_text() for file in tmp_path.iterdir()] == ["old"]


def test_a_write_keeps_links_and_permissions(tmp_path):
    target, link = tmp_path / "a.txt", tmp_path / "link.txt"
    target.touch(0o600)
    link.symlink_to(target)
    write_text(link, "new")
    assert (link.is_symlink(), target.read_text(), target.stat().st_mode & 0o777) == (True, "new", 0o600)


def test_a_missing_folder_is_an_input_error(tmp_path):
    with pytest.raises(InputError, match="cannot write"):
        write_text(tmp_path / "absent" / "a.txt", "")
