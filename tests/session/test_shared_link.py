import pytest

from explorer import cli
from explorer.core import links
from explorer.data.files import TableFile
from explorer.hosting import HOSTING
from tests.session.support import Client, upload

MARKS = b"a,b,c,d,passed\n" + b"".join(
    b"%d.5,%d.25,%d.75,%d.1,%s\n" % (n % 7, n % 5, n % 11, n % 3, b"yes" if n % 7 > 2 else b"no")
    for n in range(60)
)


def shared(client):
    return client.status["shared"]


def with_marks():
    client = Client("svm")
    upload(client.session, "marks.csv", MARKS)
    return client.set(data="file:marks.csv")


def test_every_feature_is_written_as_all_and_opens_the_same_picture():
    client = Client("svm", "data=iris&features=all")
    assert "," in client.link["features"]
    assert links.parse(shared(client)["link"])["features"] == "all"
    assert Client("svm", shared(client)["link"]).seen["picture"] == client.seen["picture"]


def test_some_of_the_features_keep_their_names():
    client = Client("trees", "data=penguins&features=all")
    some = ",".join(client.link["features"].split(",")[:2])
    assert links.parse(shared(client.set(features=some))["link"])["features"] == some


def test_share_names_a_file_that_others_lack(monkeypatch):
    assert shared(Client("svm", "data=iris"))["needs"] == ""
    assert "“marks.csv”, which others do not have" in shared(with_marks())["needs"]
    monkeypatch.setattr(HOSTING, "files", {"file:marks.csv": TableFile("marks.csv", MARKS)})
    assert shared(with_marks())["needs"] == ""
    monkeypatch.setattr(HOSTING, "site", "https://example.org/ml/")
    assert "built with --data “marks.csv”" in shared(with_marks())["needs"]


def test_a_lesson_that_only_this_browser_has_is_shared_as_its_picture():
    step = {"title": "T", "page": "svm", "start": "C=5", "question": "Q?", "answer": "A."}
    own = {"name": "own-1", "content": {"format": 1, "title": "Mine", "step": [step]}}
    assert shared(Client("svm", "lesson=own-1&present=true", lesson=own))["link"] == "C=5"
    assert "lesson=svm" in shared(Client("svm", "lesson=svm"))["link"]


@pytest.mark.parametrize("ending", ["", "/", "/index.html"])
def test_a_sites_address_is_taken_as_people_copy_it(ending):
    arguments = cli.parser().parse_args(["--site", f"https://example.org/ml{ending}"])
    assert arguments.site == "https://example.org/ml/"


@pytest.mark.parametrize("text", ["example.org", "javascript:alert(1)", "https://a.org/svm?C=1"])
def test_what_is_no_sites_address_is_refused(text, capsys):
    with pytest.raises(SystemExit):
        cli.parser().parse_args(["--site", text])
    assert "is not a site's address" in capsys.readouterr().err
