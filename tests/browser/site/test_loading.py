"""Before the engine is ready, when it fails, with no network, and after a new build."""

import shutil
import threading

from playwright.sync_api import expect

from explorer.hosts.site import build
from explorer.hosts.site.recordings import Picture
from tests.browser.app import numbers_of
from tests.browser.file_server import serve_files

KEPT = "navigator.serviceWorker.controller"
# Overwrites what a start has kept for the next, and counts it by its kind.
SPOIL_KEPT = """async () => {
  const [cache, counts] = [await caches.open((await caches.keys())[0]), {}];
  for (const request of await cache.keys()) {
    const kind = request.url.split("?")[1];
    if (!kind) continue;
    counts[kind] = (counts[kind] ?? 0) + 1;
    await cache.put(request, new Response("spoilt"));
  }
  return counts;
}"""


def large_files(course):
    """The chunks of Pyodide and NumPy, of the fonts too, but none that a first picture needs."""
    chunks = (course / "ml" / "assets").iterdir()
    return tuple(file.name for file in chunks if 799_000 < file.stat().st_size < 801_000)


def test_first_pictures_come_before_the_engine_and_what_is_done_meanwhile_is_kept(
    student, new_visitor, files, course, request
):
    held, arrived = large_files(course), threading.Event()
    request.addfinalizer(arrived.set)
    files.allow = lambda path: not path.endswith(held) or arrived.wait()
    page = student.page
    assert student.open("/svm").numbers == numbers_of("svm", "")
    expect(page.get_by_role("progressbar", name="Loading the engine")).to_be_visible()
    expect(student.open_tab("The code")).to_contain_text("once Python has loaded")
    student.part(".views").get_by_text("Dual").click()
    student.wait_for("location.search === '?view=dual'")
    assert student.numbers == numbers_of("svm", "view=dual")
    expect(student.open_tab("The idea")).to_contain_text("multiplier")
    student.press("Search").page.keyboard.type("pca scree")
    with student.changing():
        page.keyboard.press("Enter")
    assert student.numbers == numbers_of("pca", "view=scree")
    student.go("/regression?lesson=regression").key("PageDown").key("PageDown").key("PageDown")
    assert student.numbers == numbers_of("regression", student.link.partition("?")[2])
    assert (student.query["step"], student.query.get("beat")) != ("1", None)

    other = new_visitor(student.url)
    other.page.goto(f"{other.url}/svm?C=100", wait_until="commit")
    expect(other.page.locator(".loading.alone progress")).to_be_visible()
    assert not other.part(".numbers").is_visible()
    other.page.close()

    count = len(student.go("/svm").points)
    for place in ((0, 1.5), (-2, 1)):
        page.mouse.click(*student.screen(*place))
    student.setting("kernel").select_option("rbf")
    expect(page.locator(".out-of-date")).to_have_count(1)
    arrived.set()
    assert len(student.settle().points) == count + 2
    assert student.query["kernel"] == "rbf"
    assert len(student.press("Undo").points) == count + 1


def test_a_failed_download_and_a_dead_worker_are_named_and_retried_on_the_same_link(
    student, files, course
):
    files.allow = lambda path: not path.endswith(large_files(course))
    page, link = student.page, "/trees?data=moons&depth=2"
    page.goto(student.url + link)
    expect(page.locator(".loading")).to_contain_text("A download failed")
    files.allow = lambda path: True
    page.get_by_role("button", name="Try again").click()
    assert student.settle().link == link
    count = len(student.click((0, 1.5)).points)

    page.workers[0].evaluate("() => { onmessage = () => { throw Error('out of memory') } }")
    page.mouse.click(*student.screen(-2, 1.5))
    expect(page.locator(".loading")).to_contain_text("The engine stopped")
    page.get_by_role("button", name="Try again").click()
    assert len(student.settle().points) == count + 1
    assert student.numbers == numbers_of("trees", student.link.partition("?")[2])
    student.faults[:] = [fault for fault in student.faults if "out of memory" not in fault]


def test_after_one_visit_it_works_offline_until_a_new_build_replaces_it(
    new_visitor, course, tmp_path, monkeypatch
):
    site = shutil.copytree(course / "ml", tmp_path / "site")
    with serve_files(site) as files:
        student = new_visitor(files.url).open("/svm")
        student.wait_for(KEPT)
        files.allow = lambda path: False
        link = "data=file:marks.csv&depth=3"
        assert student.open(f"/trees?{link}").query["data"] == "file:marks.csv"
        assert student.text("notices") == ""
        assert student.go("/adaboost").numbers == numbers_of("adaboost", "")
        assert student.page.evaluate(SPOIL_KEPT) == {"snapshot": 1, "unpacked": 4}
        student.page.goto(f"{student.url}/svm?C=10")
        student.page.get_by_role("button", name="Try again").click()
        assert student.settle().numbers == numbers_of("svm", "C=10")

        old = {file.name for file in (site / "assets").iterdir()}
        monkeypatch.setattr(build, "pictures", lambda: [Picture("svm", "")])
        build.build_site(site, lambda step: None)
        gone = old - {file.name for file in (site / "assets").iterdir()}
        files.allow = lambda path: True
        assert "does not have" in student.open(f"/trees?{link}").text("notices")
        names = """async () => (await (await caches.open((await caches.keys())[0])).keys())
          .map(({ url }) => url.split("/").at(-1).split("?")[0])"""
        for _ in range(100):
            if not gone & set(kept := student.page.evaluate(names)):
                break
            student.page.wait_for_timeout(200)
        assert gone
        assert not gone & set(kept)
        files.allow = lambda path: False
        assert "does not have" in student.reload().text("notices")
