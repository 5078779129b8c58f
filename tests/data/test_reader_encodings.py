"""CSV as Excel saves it, in the code page of each language."""

import pytest

from explorer.data.reader import Options, read
from tests.data.table_files import delimited, sample_file

SAVED = [
    ("cp1250", "Věk,Výška,Pohlaví", "muž,žena"),
    ("cp1250", "Hossz,Tömeg,Minőség", "első,jó"),
    ("cp1250", "Długość,Ciężar,Jakość", "a,b"),
    ("cp1251", "Рост,Вес,Пол", "a,b"),
    ("cp1251", "x,y,z", "да,нет"),
    ("cp1253", "Μήκος,Βάρος,Είδος", "ναι,όχι"),
    ("cp1254", "Yaş,Boy,Cinsiyet", "kadın,erkek"),
    ("cp1255", "אורך,משקל,סוג", "כן,לא"),
    ("cp1256", "الطول,الوزن,النوع", "نعم,لا"),
    ("cp1257", "Garums,Svars,Šķira", "jā,nē"),
    ("cp1258", "Chiê\u0300u dài,Cân nă\u0323ng,Loa\u0323i", "có,không"),
    ("cp874", "ความยาว,น้ำหนัก,ชนิด", "ใช่,ไม่"),
    ("cp932", "身長,体重,性別", "男,女"),
    ("gbk", "x,y,z", "是,否"),
    ("cp950", "身高,體重,性別", "男,女"),
    ("cp949", "키,몸무게,성별", "남,여"),
    *[("cp1252", f"{name},y,z", "a,b") for name in ["T °C", "£", "µm", "m²", "€", "é", "x ± s"]],
    *[
        ("cp1252", "x,y,z", labels)
        for labels in ["café,thé", "sì,età", "½,¼", "Ñ,Ç", "°C,°F", "Tromsø,Bodø", "Šárka,José"]
    ],
]


@pytest.mark.parametrize(("encoding", "names", "labels"), SAVED)
def test_a_code_page_is_read_though_numbers_outweigh_the_words(encoding, names, labels):
    rows = [[n / 4, n % 7, labels.split(",")[n % 2]] for n in range(300)]
    frame = read(delimited([names.split(","), *rows], ";", "\r\n", encoding), "t").frame
    assert (",".join(frame), ",".join(frame.iloc[:2, 2])) == (names, labels)


@pytest.mark.parametrize(
    ("name", "first"),
    [
        ("gbk", "长度"),
        ("cp1251", "Длина"),
        ("cp1250", "Długość"),
        ("shift_jis", "長さ"),
        ("cp932_circled_digit", "番号①"),
        ("cp1250_cz", "Délka"),
    ],
)
def test_excels_files_give_their_names_without_a_question(name, first):
    result = sample_file(f"excel_{name}.csv")
    assert (result.frame.columns[0], result.question) == (first, None)


def test_where_the_bytes_cannot_tell_the_first_such_word_is_offered_both_ways():
    content = "x,y\r\n1,a\r\n2,Płeć\r\n".encode("cp1250")
    result = read(content, "t")
    assert result.question.choices == (("cp1252", "P³eæ"), ("cp1250", "Płeć"))
    assert "On line 3, “P³eæ” (cp1252) could be “Płeć” (cp1250)" in result.notes[0].message
    answered = read(content, "t", Options(encoding="cp1250"))
    assert (answered.frame["y"][1], answered.question) == ("Płeć", None)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("word", ["é", "°C", "Płeć", "是"])
def test_unicode_is_never_in_doubt(word, encoding):
    result = read(f"x,y\n1,{word}\n".encode(encoding), "t")
    assert (result.frame["y"][0], result.question) == (word, None)
