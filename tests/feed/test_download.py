"""No test here can reach any address but loopback, even if the guard fails."""

import socket
import ssl
import time
from ipaddress import ip_address

import pytest
import trustme
from feed.shop import draw_product, problems, web_server

from everysize.errors import InputError
from everysize.feed import download, limits
from everysize.feed.cache import fetched

LOOPBACK, PUBLIC = "127.0.0.1", "93.184.216.34"
ALLOWED = [LOOPBACK]


class Network:
    """A resolver that asks nobody, and connections that all end on loopback."""

    def __init__(self):
        self.names, self.connections = {}, []

    def resolve(self, host, port, **_):
        answers = self.names.get(host) or [[str(ip_address(host))]]
        addresses = answers.pop(0) if len(answers) > 1 else answers[0]
        return [(socket.AF_INET, socket.SOCK_STREAM, 0, "", (a, port)) for a in addresses]

    def connect(self, address, timeout):
        self.connections.append(address[0])
        if address[0] not in (LOOPBACK, PUBLIC):
            raise ConnectionRefusedError
        connection = socket.socket()
        connection.settimeout(timeout)
        connection.connect((LOOPBACK, address[1]))
        return connection


@pytest.fixture(autouse=True)
def network(monkeypatch):
    network = Network()
    monkeypatch.setattr(socket, "getaddrinfo", network.resolve)
    monkeypatch.setattr(socket, "create_connection", network.connect)
    monkeypatch.setattr(download, "_FIRST_PAUSE", 0)
    return network


def fine(_):
    return 200, {}, b"photo"


@pytest.mark.parametrize(
    "address",
    [
        "127.0.0.1",
        "10.1.2.3",
        "172.16.0.1",
        "192.168.1.1",
        "169.254.7.7",
        "100.64.0.1",
        "0.0.0.0",
        "224.0.0.9",
        "::1",
        "::",
        "fe80::7",
        "fd12::1",
        "fec0::1",
        "::ffff:10.1.2.3",
        "64:ff9b::a01:203",
        "2002:a01:203::",
    ],
)
def test_a_name_with_any_address_that_is_not_public_is_refused(address, network):
    network.names["cdn.test"] = [[PUBLIC, address]]
    with web_server(fine) as server, pytest.raises(InputError, match=r"--allow-host cdn\.test"):
        fetched(f"http://cdn.test:{server.server_port}/a.jpg", [])
    assert not network.connections


def test_the_address_that_was_checked_is_the_one_used(network):
    network.names["cdn.test"] = [[PUBLIC], ["10.1.2.3"]]
    with web_server(lambda request: (200, {}, request.headers["Host"].encode())) as server:
        host = f"cdn.test:{server.server_port}"
        assert fetched(f"http://{host}/a b é.jpg", []).read_text() == host
    assert network.connections == [PUBLIC]
    assert server.asked == ["/a%20b%20%C3%A9.jpg"]


def test_a_redirect_is_checked_like_any_address(network):
    network.names["cdn.test"] = [[PUBLIC]]
    with (
        web_server(fine) as inner,
        web_server(lambda _: (302, {"Location": inner.url}, b"")) as outer,
    ):
        url = f"http://cdn.test:{outer.server_port}/"
        with pytest.raises(InputError, match="loopback"):
            fetched(url, ["cdn.test"])
        assert not inner.asked
        assert fetched(url, ALLOWED).read_bytes() == b"photo"


@pytest.mark.parametrize(
    ("reply", "cause", "requests"),
    [
        ((404, {}, b""), "answered 404", 1),
        ((503, {}, b""), "answered 503", limits.DOWNLOAD_TRIES),
        ((200, {"Content-Length": 9}, b"cut"), "hung up", limits.DOWNLOAD_TRIES),
        ((302, {"Location": "/again"}, b""), "redirects", limits.REDIRECTS + 1),
        ((302, {"Location": "file:///photo.jpg"}, b""), "not a web address", 1),
        ((200, {}, bytes(101)), "larger than", 1),
        ((200, {"Content-Length": None}, bytes(101)), "larger than", 1),
    ],
)
def test_a_failure_is_named_and_only_a_passing_one_tried_again(reply, cause, requests):
    with web_server(lambda _: reply) as server, pytest.raises(InputError, match=cause):
        fetched(server.url, ALLOWED, most_bytes=100)
    assert len(server.asked) == requests


def test_https_needs_a_certificate_for_the_name(network, monkeypatch):
    authority, serving = trustme.CA(), ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    authority.issue_cert("cdn.test").configure_cert(serving)
    trusting = download._tls.__wrapped__()
    authority.configure_trust(trusting)
    monkeypatch.setattr(download, "_tls", lambda: trusting)
    network.names = {"cdn.test": [[PUBLIC]], "other.test": [[PUBLIC]]}
    with web_server(fine, serving) as server:
        assert fetched(f"https://cdn.test:{server.server_port}", []).read_bytes() == b"photo"
        with pytest.raises(InputError, match="certificate"):
            fetched(f"https://other.test:{server.server_port}", [])


def test_a_feed_from_the_web_is_always_current_and_names_no_local_file(shop):
    def answer(request):
        path = shop.folder / request.path[1:]
        found = path.parent == shop.folder
        return (
            (200, {"Cache-Control": "max-age=600"}, path.read_bytes()) if found else (404, {}, b"")
        )

    shop.add("path", image_link=shop.folder / "0.jpg")
    shop.add("url", image_link=(shop.folder / "0.jpg").as_uri())
    with web_server(answer) as server:
        assert list(problems(shop.run(feed=f"{server.url}/feed.csv", allow_host=ALLOWED))) == [5, 6]
        shop.rows[0]["price"] = "$1"
        assert shop.run(feed=f"{server.url}/feed.csv", allow_host=ALLOWED).made == 2


def test_a_retry_can_succeed():
    statuses = iter((503, 200))
    with web_server(lambda _: (next(statuses), {}, b"photo")) as server:
        assert fetched(server.url, ALLOWED).read_bytes() == b"photo"


def test_a_server_that_never_finishes_is_left(monkeypatch):
    def trickle(request):
        request.wfile.write(b"HTTP/1.0 200 OK\r\nX-Slow: ")
        while request.wfile.write(b"z"):
            time.sleep(0.02)

    monkeypatch.setattr(limits, "DOWNLOAD_SECONDS", 0.2)
    with web_server(trickle) as server, pytest.raises(InputError, match="takes over"):
        fetched(server.url, ALLOWED)


def test_a_copy_is_kept_for_as_long_as_its_server_says():
    with web_server(lambda _: (200, {"Cache-Control": "max-age=600"}, b"photo")) as server:
        assert fetched(server.url, ALLOWED) == fetched(server.url, ALLOWED)
    assert len(server.asked) == 1


def test_a_feed_downloads_a_photo_once_and_notices_a_new_one(shop):
    photo, sent = shop.folder / "0.jpg", []

    def answer(request):
        tag = f'"{hash(photo.read_bytes())}"'
        if request.headers["If-None-Match"] == tag:
            return 304, {}, b""
        sent.append(request.path)
        return 200, {"ETag": tag}, photo.read_bytes()

    with web_server(answer) as server:
        for row in shop.rows:
            row["image_link"] = f"{server.url}/photo?id=1"
        assert all("--allow-host" in problem for problem in problems(shop.run()).values())
        assert not server.asked
        assert [shop.run(allow_host=ALLOWED).made for _ in range(2)] == [6, 0]
        assert len(sent) == 1
        draw_product(photo, (10, 10, 90, 300))
        assert shop.run(allow_host=ALLOWED).made == 6
    assert len(problems(shop.run(allow_host=ALLOWED))) == 3
    assert len(list(shop.out.rglob("*.jpg"))) == 6  # an outage costs no ads


def test_no_other_protocol_leads_around_the_guard(shop):
    with web_server(fine) as server:
        shop.add("chained", image_link=f"simplecache::{server.url}/a.jpg")
        shop.add("ftp", image_link=server.url.replace("http", "ftp"))
        found = problems(shop.run())
    assert ["not an address that a cell may hold" in found[row] for row in (5, 6)] == [True, True]
    assert not server.asked
