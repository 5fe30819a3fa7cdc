"""The running server, over HTTP."""

import select
import socket
import time
from contextlib import closing, suppress
from urllib.parse import urlencode

import psutil
import pytest

from benchmarks.serving import ask, send, serving
from benchmarks.web import CLIENTS, client, crowd, heavy, quadratic
from derive.cli import main
from derive.core import limits


def get(connection, path, headers={}):  # noqa: B006
    connection.request("GET", path, headers=headers)
    response = connection.getresponse()
    return response, response.read().decode(errors="replace")


def eventually(condition):
    for _ in range(600):
        if found := condition():
            return found
        time.sleep(0.05)
    pytest.fail("it never happened")


def busy_worker(server):
    """The worker that holds the heavy problem's table."""

    def find():
        workers = psutil.Process(server.process.pid).children()
        before = [worker.cpu_times().user for worker in workers]
        time.sleep(0.2)
        busy = [w for w, used in zip(workers, before, strict=True) if w.cpu_times().user > used]
        return min(busy, key=psutil.Process.create_time, default=None)

    return eventually(find)


def has_ended(process):
    with suppress(psutil.NoSuchProcess):
        return process.status() == psutil.STATUS_ZOMBIE
    return True


def test_it_opens_on_a_solved_example_and_loads_nothing_from_elsewhere(connection):
    response, page = get(connection, "/")
    assert "The least-squares quadratic" in page
    assert "<mn>2.25</mn>" in page
    assert "default-src 'none'" in response.headers["Content-Security-Policy"]
    assert "unsafe" not in response.headers["Content-Security-Policy"]


def test_it_listens_on_loopback_alone(server):
    sockets = psutil.Process(server.process.pid).net_connections()
    assert {s.laddr for s in sockets if s.status == "LISTEN"} == {("127.0.0.1", server.port)}


def test_an_address_holds_a_problem(connection):
    _, page = get(connection, "/?" + urlencode({"kind": "det", "A": "100 1; 3 7"}))
    assert "<mn>697</mn>" in page


def test_markup_in_an_address_stays_text(connection):
    text = '</textarea><script>"{{ 6 * 7007 }}'
    for query in ({"table": f"{text},y\n1,2\n2,5", "degree": "1"}, {"degree": text, "y": text}):
        _, page = get(connection, "/?" + urlencode(query))
        assert "&lt;script&gt;" in page
        assert "<script>" not in page
        assert "42042" not in page


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"Host": "elsewhere.test"}, 403),
        ({"Host": "127.0.0.1.elsewhere.test:PORT"}, 403),
        ({"Host": "127.0.0.1:1"}, 403),
        ({"Origin": "http://elsewhere.test"}, 403),
        ({"Origin": "http://127.0.0.1:1"}, 403),
        ({"Origin": "null"}, 403),
        ({"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "image"}, 403),
        ({"Sec-Fetch-Site": "same-site", "Sec-Fetch-Dest": "iframe"}, 403),
        ({"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "document"}, 200),
        ({"Host": "localhost:PORT", "Origin": "http://localhost:PORT"}, 200),
    ],
)
def test_only_its_own_page_and_links_to_it_are_served(server, connection, headers, status):
    headers = {name: value.replace("PORT", str(server.port)) for name, value in headers.items()}
    assert get(connection, "/?view=check", headers)[0].status == status


@pytest.mark.parametrize("path", ["/private.csv", "/labels.toml", "/../page.html", "/static/"])
def test_no_other_file_is_served(connection, path):
    assert get(connection, path)[0].status == 404


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"Content-Type": "text/plain"}, 415),
        ({"Content-Type": "application/json", "Content-Length": str(limits.REQUEST + 1)}, 413),
    ],
)
def test_a_body_must_be_json_and_within_the_limit(connection, headers, status):
    connection.request("POST", "/solve", b"{}", headers)
    assert connection.getresponse().status == status


@pytest.mark.parametrize(("kind", "field"), [("fit", "table"), ("det", "A")])
def test_text_is_never_a_path(connection, kind, field):
    reply = ask(connection, "solve", {"kind": kind, "fields": {field: "private.csv"}})
    assert "error" in reply
    assert "424242" not in str(reply)


def test_a_crowd_each_get_their_own_reply(server):
    assert len(crowd(server, 2)) == 2 * CLIENTS  # it fails on a reply to another problem


def test_a_heavy_problem_holds_up_no_other_and_is_stopped_when_abandoned(server):
    with closing(server.connect()) as waiting:
        send(waiting, "solve", heavy())
        worker = busy_worker(server)
        client(server, ["solve", "check"], 17)
        assert select.select([waiting.sock], [], [], 0)[0] == []
    eventually(lambda: has_ended(worker))


@pytest.mark.slow
def test_a_problem_is_stopped_at_the_time_limit_and_by_ctrl_c():
    request = heavy()
    with serving("--time-limit", "2") as server, closing(server.connect()) as connection:
        assert "stopped after 2 seconds" in ask(connection, "solve", request)["error"]
        assert "solution" in ask(connection, "solve", quadratic(16))
        send(connection, "solve", request)
        busy_worker(server)
        workers = psutil.Process(server.process.pid).children()
        assert server.interrupt() == ""
        assert server.process.returncode == 0
        eventually(lambda: all(map(has_ended, workers)))


def test_a_port_in_use_is_reported(capsys):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert main(["serve", "--port", str(port), "--no-browser"]) == 2
    assert f"port {port}: address already in use" in capsys.readouterr().err
