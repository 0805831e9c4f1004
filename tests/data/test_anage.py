"""Every download here goes to a server that the test starts on this computer."""

import io
import threading
import zipfile
from http.server import BaseHTTPRequestHandler, HTTPServer

import pandas as pd
import pooch
import pytest

from treecore.datasets import load_anage
from treecore.support import anage

TEXT = "\n".join(
    "\t".join(row)
    for row in [
        ["Class", *anage.COLUMNS],
        ["Mammalia", "Test shrew", "3", "10", "20", "", "90", "Soricomorpha"],
        ["Aves", "Test wren", "7", "9", "14", "365", "365", "Passeriformes"],
    ]
)


def zipped(text=TEXT, name="anage_data.txt"):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(name, text)
    return buffer.getvalue()


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.requests += 1
        self.send_response(self.server.status)
        self.send_header("Content-Length", str(len(self.server.body) + self.server.withheld))
        self.end_headers()
        self.wfile.write(self.server.body)


@pytest.fixture
def server(tmp_path, monkeypatch):
    monkeypatch.setattr(pooch, "os_cache", lambda name: tmp_path / name)
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        vars(server).update(status=200, body=zipped(), withheld=0, requests=0)
        server.url = f"http://127.0.0.1:{server.server_port}/dataset.zip"
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server
        server.shutdown()


def test_the_real_table_as_a_file_and_as_a_download(reference, server):
    mammals = load_anage(reference / "anage_data.txt")
    assert (len(mammals), mammals["order"].nunique(), len(mammals.dropna())) == (1329, 28, 467)
    server.body = zipped((reference / "anage_data.txt").read_bytes())
    pd.testing.assert_frame_equal(load_anage(url=server.url), mammals)


def test_a_zip_gives_its_mammals_in_kilograms_with_gaps_kept(tmp_path):
    (tmp_path / "dataset.zip").write_bytes(zipped())
    [shrew] = load_anage(tmp_path / "dataset.zip").to_dict("records")
    assert (shrew["name"], shrew["weight (kg)"]) == ("Test shrew", 0.01)
    assert pd.isna(shrew["female maturity (days)"])


def test_it_downloads_once(server):
    assert len(load_anage(url=server.url)) == len(load_anage(url=server.url)) == 1
    assert server.requests == 1


@pytest.mark.parametrize(
    ("fault", "message"),
    [
        ({"status": 404}, "refused"),
        ({"body": zipped()[:100], "withheld": 100}, "cut short"),
        ({"body": zipped()[:100]}, "cut short"),
        ({"body": b"<html>Sign in to the wifi</html>"}, "sign in"),
    ],
)
def test_a_failed_download_is_explained_and_not_kept(server, fault, message):
    vars(server).update(fault)
    with pytest.raises(ConnectionError, match=f"{message}.*with a browser"):
        load_anage(url=server.url)
    vars(server).update(status=200, body=zipped(), withheld=0)
    assert len(load_anage(url=server.url)) == 1


def test_no_network(server, monkeypatch):
    def unreachable(*args, **kwargs):
        raise OSError("Network is unreachable")

    monkeypatch.setattr("socket.getaddrinfo", unreachable)
    with pytest.raises(ConnectionError, match="no network"):
        load_anage(url=server.url)


@pytest.mark.parametrize(
    ("content", "cause"),
    [(zipped(name="other.txt"), "no item named"), (TEXT.replace("Order", "Rank").encode(), "Order")],
)
def test_another_file_is_refused_with_the_cause(tmp_path, content, cause):
    (tmp_path / "file").write_bytes(content)
    with pytest.raises(ValueError, match=f"not the AnAge table.*{cause}"):
        load_anage(tmp_path / "file")


def test_a_wrong_path_is_named(tmp_path):
    with pytest.raises(FileNotFoundError, match="nowhere.zip"):
        load_anage(tmp_path / "nowhere.zip")
