import pytest

import derive


@pytest.fixture
def make(tmp_path):
    """Writes a handout from the text of its file, and gives its folder."""

    def make(text, output="week", **options):
        (tmp_path / "sheet.toml").write_text(text, encoding="utf-8")
        options = {"format": "text", "seed": 1, **options}
        return derive.handout(tmp_path / "sheet.toml", tmp_path / output, **options).folder

    return make


@pytest.fixture
def hand_in(tmp_path):
    """Writes scripts by their file names, and gives their folder."""

    def hand_in(scripts):
        for name, content in scripts.items():
            path = tmp_path / "answers" / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return tmp_path / "answers"

    return hand_in
