"""Two copies of the app behind nginx, with the configuration that the docs give."""

from contextlib import ExitStack

import psutil

from tests.browser.server import app_command, free_port, running
from tests.browser.uploads import SMALL, take_to, upload
from tests.hosts.support import nginx_command


def test_under_a_base_path_drawing_links_and_uploads_work_and_outlive_a_copy(new_visitor, tmp_path):
    base = "/ml"
    (offered := tmp_path / "offered.csv").write_text(SMALL)
    front, *ports = (free_port() for _ in range(3))
    env = {
        "STREAMLIT_SERVER_BASE_URL_PATH": base[1:],
        "STREAMLIT_SERVER_ALLOWED_HOSTS": "127.0.0.1",
    }
    nginx = nginx_command(tmp_path, front, ports, base)
    with ExitStack() as stack:
        copies = [
            stack.enter_context(
                running(
                    app_command(port, "--data", offered), f"http://127.0.0.1:{port}{base}", env=env
                )
            )
            for port in ports
        ]
        url = f"http://127.0.0.1:{front}{base}"
        stack.enter_context(running(nginx, url))

        visitor = new_visitor(url)
        upload(visitor, "mine.csv", SMALL.encode())
        visitor.page.get_by_text("mine.csv: 12 rows").wait_for()
        uploaded = take_to(visitor, "Trees").numbers
        assert visitor.go(visitor.link.replace("mine", "offered")).numbers == uploaded

        count = len(visitor.go("/svm?data=moons&kernel=rbf").points)
        picture = visitor.click((-2, 1.5)).points, visitor.numbers
        assert len(picture[0]) == count + 1

        def connections(copy):
            return sum(
                c.status == "ESTABLISHED" for c in psutil.Process(copy.pid).net_connections()
            )

        serving = max(copies, key=connections)
        serving.kill()
        serving.wait()
        visitor.page.reload()
        assert (visitor.settle().points, visitor.numbers) == picture
