"""What the tests of zeck-serve share: the commands, a server on loopback, and a browser."""

import http.client
import json
import os
import shutil
import subprocess
import tempfile
from pathlib import Path
from urllib.parse import urlsplit

for variable in "ZECK_DB", "ZECK_GAME", "ZECK_PATH":
    os.environ.pop(variable, None)

PATIENCE = 60  # seconds, for a loaded machine


def run(*words, **options):
    return subprocess.run([str(word) for word in words], capture_output=True, text=True, **options)


def rows(*words, **options):
    """What a command prints under --json."""
    printed = run(*words, "--json", check=True, **options).stdout
    return [json.loads(line) for line in printed.splitlines()]


def build(folder, game, ns, store="depth"):
    run("zeck-build", "-d", folder, "-g", game, "--store", store, *str(ns).split(), check=True)


class Server:
    def __init__(self, *options, port=0):
        self.log = tempfile.TemporaryFile("w+")
        self.process = subprocess.Popen(["zeck-serve", "--port", str(port), *map(str, options)],
                                        stdout=subprocess.PIPE, stderr=self.log, text=True)
        self.url = self.process.stdout.readline().strip()
        self.port = urlsplit(self.url).port

    def connect(self):
        return http.client.HTTPConnection("127.0.0.1", self.port, timeout=PATIENCE)

    def fetch(self, path, method="GET"):
        """The response, and its body."""
        connection = self.connect()
        connection.request(method, path)
        response = connection.getresponse()
        body = response.read()
        connection.close()
        return response, body

    def get(self, path, status=200):
        response, body = self.fetch(path)
        assert response.status == status, (path, response.status, body)
        return json.loads(body.decode())

    def stop(self):
        """Returns the log. Under a sanitizer, any finding is a failure here."""
        if self.log.closed:
            return ""
        self.process.terminate()
        code = self.process.wait(PATIENCE)
        self.process.stdout.close()
        with self.log:
            self.log.seek(0)
            log = self.log.read()
        assert code == 0, (code, log)
        return log


def damage(table):
    Path(table).write_bytes(Path(table).read_bytes()[:100])


def open_browser():
    from selenium import webdriver  # only the tests of the page need it

    options = webdriver.ChromeOptions()
    options.binary_location = shutil.which("chromium")
    flags = ["headless", "disable-gpu", "disable-quic", "no-first-run", "disable-sync",
             "disable-background-networking", "disable-component-update", "disable-dev-shm-usage",
             "no-proxy-server", "host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
             "window-size=1280,1200"]
    for flag in flags + (["no-sandbox"] if os.geteuid() == 0 else []):
        options.add_argument(f"--{flag}")
    options.set_capability("goog:loggingPrefs", {"browser": "ALL"})
    service = webdriver.chrome.service.Service(shutil.which("chromedriver"))
    return webdriver.Chrome(service=service, options=options)
