import pytest

from derive import InputError
from derive.api.files import write_tree


def test_a_failed_write_takes_away_only_the_folders_that_it_made(tmp_path):
    (kept := tmp_path / "kept").mkdir()
    contents = {kept / "a" / "b" / "one.txt": "1", tmp_path / "c" / "two.txt": "2", kept: "3"}
    with pytest.raises(InputError, match="not a file"):
        write_tree(contents.items())
    assert list(tmp_path.rglob("*")) == [kept]
