from signloom.shared.core.checksums import changed_files

FORMAT_1 = """{
 "format": 1,
 "checksum": "crc32:5e1551fd",
 "files": {
  "a.pose": "303a4c7f"
 }
}"""


def test_a_list_of_format_1(tmp_path):
    (tmp_path / "checksums.json").write_bytes(FORMAT_1.encode())
    (file := tmp_path / "a.pose").write_bytes(b"pose")
    assert changed_files(tmp_path, [file]) == []
    file.write_bytes(b"posE")
    assert changed_files(tmp_path, [file]) == ["a.pose"]
