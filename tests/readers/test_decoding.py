import pytest
from hypothesis import given
from hypothesis import strategies as st

from nutgraf.errors import InputError, OptionError
from nutgraf.readers.decoding import decode
from nutgraf.readers.file import File, ReadOptions

WESTERN = ["50 µg", "µ", "Müller ±5 °C – “x”", "ÄÖÜäöüß", "±±±±±± ÷÷ ×××", "coding: latin-1 é", ""]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("text", WESTERN)
def test_short_and_odd_text_is_read_as_written(text, encoding):
    assert decode(text.encode(encoding)) == text


@given(st.text().filter(lambda text: not text.startswith("\ufeff")))
def test_valid_utf_8_is_never_refused_or_misread(text):
    assert decode(text.encode()) == text


@pytest.mark.parametrize(
    "data",
    [
        "Пациент получал лечение каждый день.".encode("cp1251"),
        "患者入院三天。体温已经正常。医生建议继续服药。".encode("gbk"),
        "50 µg and 5 µg".encode()[:-2],
        "50 µg ".encode() + "café".encode("cp1252"),
    ],
)
def test_other_and_mixed_encodings_name_the_option(data):
    with pytest.raises(InputError, match="--encoding"):
        decode(data)


def test_a_named_encoding_is_used():
    assert decode("Пациент".encode("cp1251"), "cp1251") == "Пациент"
    with pytest.raises(InputError, match="is not utf-8 text"):
        decode("é!".encode("cp1252"), "utf-8")


@pytest.mark.parametrize("name", ["klingon", "base64", "rot13"])
def test_an_unknown_encoding_is_refused_before_any_file_is_read(name):
    with pytest.raises(OptionError, match=name):
        ReadOptions(encoding=name)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "cp1252"])
@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_lines_of_a_long_file_whose_first_megabyte_is_ascii(encoding, end):
    lines = ["a word " * 143 + end] * 1100 + ["50 µg" + end, "last"]
    assert list(File("long.txt", "".join(lines).encode(encoding)).lines()) == lines
