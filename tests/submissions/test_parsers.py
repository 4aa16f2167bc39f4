import contextlib
import io
import json
import stat
import tracemalloc
import zipfile

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import notebook, zipped

from pacgrade.results import Status
from pacgrade.submissions.archives import unpack
from pacgrade.submissions.discovery import Submission, find_submissions
from pacgrade.submissions.files import MAX_ENTRIES, MAX_FILE_BYTES, File, Refusal
from pacgrade.submissions.notebooks import MAX_CELLS, read_notebook

WORDS = st.sampled_from(["cells", "source", "input", "cell_type", "code", "worksheets", "metadata"])
JSON = st.recursive(
    st.none() | st.integers() | WORDS | st.text(st.characters(), max_size=5),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(WORDS, inner, max_size=3),
)
ZIP = zipped({"a/hw1.ipynb": notebook("x = 1"), "b.zip": zipped({"c.py": b"def f(): pass"})})


def read_or_refuse(data):
    with contextlib.suppress(Refusal):
        for file in unpack([File("upload", data)]):
            if isinstance(file, File):
                assert all(cell.source.encode() is not None for cell in read_notebook(file).cells)


@given(st.dictionaries(WORDS, JSON) | st.fixed_dictionaries({"cells": st.lists(JSON)}))
def test_any_json_is_read_or_refused(document):
    read_or_refuse(json.dumps(document).encode())


@given(st.sampled_from([ZIP, notebook("x = 1")]), st.data())
def test_any_damage_is_read_or_refused(content, data):
    damaged = bytearray(content)
    for _ in range(3):
        start = data.draw(st.integers(0, len(damaged) - 1))
        damaged[start : start + data.draw(st.integers(0, 4))] = data.draw(st.binary(max_size=4))
    read_or_refuse(bytes(damaged))


def expands_too_far():
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("hw1.ipynb", bytes(MAX_FILE_BYTES + 1))
    return buffer.getvalue()


def nested_zips():
    content = b"x"
    for _ in range(5):
        content = zipped({"inner.zip": content})
    return content


BOMBS = {
    "MB a file": expands_too_far,
    "inside 3 others": nested_zips,
    "50,000 files": lambda: zipped(dict.fromkeys(map(str, range(MAX_ENTRIES + 1)), b"")),
    "nested too deeply": lambda: b'{"cells":' + b"[" * 10**5,
    "too many values": lambda: b'{"cells":[' + b"[]," * 3 * 10**6 + b"[]]}",
    "5,000 cells": lambda: notebook(*["1"] * (MAX_CELLS + 1)),
    "characters of code": lambda: notebook("#" * 2_000_001),
}


@pytest.mark.parametrize("cause", BOMBS)
def test_past_a_limit_it_is_refused_in_little_memory(cause):
    file = File("upload", BOMBS[cause]())
    tracemalloc.start()
    try:
        with pytest.raises(Refusal, match=cause) as refusal:
            [read_notebook(each) for each in unpack([file])]
        assert tracemalloc.get_traced_memory()[1] < 30 * 2**20
    finally:
        tracemalloc.stop()
    assert refusal.value.status is Status.TOO_LARGE


def test_paths_and_links_in_an_archive_never_touch_the_disk(tmp_path, monkeypatch):
    (tmp_path / "inside").mkdir()
    monkeypatch.chdir(tmp_path / "inside")
    link = zipfile.ZipInfo("link.ipynb")
    link.external_attr = (stat.S_IFLNK | 0o777) << 16
    content = zipped({"../up.ipynb": b"1", f"{tmp_path}/root.ipynb": b"2", link: b"../master"})
    up, root, refusal = unpack([File("a.zip", content)])
    assert (up.data, root.data) == (b"1", b"2") and "is a link" in refusal.message
    assert [path.name for path in tmp_path.rglob("*")] == ["inside"]


def test_a_link_in_a_students_folder_is_not_followed(tmp_path):
    (tmp_path / "master.ipynb").write_text("secret")
    (tmp_path / "ada").mkdir()
    (tmp_path / "ada/hw1.ipynb").symlink_to(tmp_path / "master.ipynb")
    with pytest.raises(Refusal, match="is a link"):
        Submission("ada", (tmp_path / "ada",)).read()


def test_the_student_is_the_stem_or_the_subfolder(tmp_path):
    for name in ("j.doe.ipynb", "kim.zip", "lee.ipynb.json", "a. quill/hw1.ipynb", ".DS_Store"):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).touch()
    assert [s.student for s in find_submissions([tmp_path])] == ["a. quill", "j.doe", "kim", "lee"]
