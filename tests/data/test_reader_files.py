"""Real tables, as they were published."""

import pandas as pd
import pytest

from explorer.data.reader import read

FIRES = "Algerian_forest_fires_dataset_UPDATE.csv"


@pytest.fixture
def user_file(reference):
    return lambda name: read((reference / "user_files" / name).read_bytes(), name)


@pytest.mark.parametrize(
    ("name", "rows", "complete", "columns", "words"),
    [
        (
            "Temp_Tunisie.csv",
            16,
            16,
            "Column 1,Janv,Fev,Mar,Avr,Mai,Juin,Juil,Aout,Sept,Oct,Nov,Dec,Moy,Amplitude,Region",
            ["Column 1", "Region"],
        ),
        (
            "azodyn.csv",
            188,
            188,
            "Bloc,Dose 1cm,Variété,Fractiont,Rdt,NG/m²,P1000g,QNgrain,QNveg,QNtot,INN,Prot,"
            "RdtP,NG/m²P,P1000gP,QNgrainP,QNvegP,QNtotP,INNP,ProtP",
            ["Variété"],
        ),
        (
            "Auto.csv",
            397,
            392,
            "mpg,cylinders,displacement,horsepower,weight,acceleration,year,origin,name",
            ["name"],
        ),
        (
            "Heart.csv",
            303,
            297,
            "Age,Sex,ChestPain,RestBP,Chol,Fbs,RestECG,MaxHR,ExAng,Oldpeak,Slope,Ca,Thal,AHD",
            ["ChestPain", "Thal", "AHD"],
        ),
        (
            FIRES,
            244,
            243,
            "day,month,year,Temperature,RH,Ws,Rain,FFMC,DMC,DC,ISI,BUI,FWI,Classes",
            ["Classes"],
        ),
        ("ENB2012_data.xlsx", 768, 768, "X1,X2,X3,X4,X5,X6,X7,X8,Y1,Y2", []),
    ],
)
def test_a_published_file_gives_its_rows_and_columns(
    user_file, name, rows, complete, columns, words
):
    frame = user_file(name).frame
    assert (len(frame), len(frame.dropna())) == (rows, complete)
    assert ",".join(frame) == columns
    assert list(frame.select_dtypes(exclude="number")) == words


@pytest.mark.parametrize(
    ("name", "settings"),
    [
        ("azodyn.csv", {"sep": ";", "decimal": ",", "encoding": "latin-1", "usecols": range(20)}),
        ("Auto.csv", {"na_values": "?"}),
        ("Heart.csv", {"usecols": range(1, 15)}),
    ],
)
def test_values_match_pandas_when_it_is_told_the_form(user_file, reference, name, settings):
    expected = pd.read_csv(reference / "user_files" / name, **settings)
    pd.testing.assert_frame_equal(user_file(name).frame, expected, check_dtype=False)


def test_a_single_accent_is_decoded(user_file):
    assert "Gabès" in set(user_file("Temp_Tunisie.csv").frame["Column 1"])


def test_every_repair_to_the_forest_fires_is_noted(user_file):
    reading = user_file(FIRES)
    assert reading.frame["Classes"].value_counts().to_dict() == {"fire": 138, "not fire": 106}
    skipped = [line for note in reading.notes if note.topic == "rows" for line in note.lines]
    assert sorted(skipped) == [1, 125, 126, 127]
    unread = [(n.column, n.lines, n.values) for n in reading.notes if n.topic == "cells"]
    assert unread == [("DC", (171,), ("14.6 9",))]
    assert [note.column for note in reading.notes if note.topic == "labels"] == ["Classes"] * 2
