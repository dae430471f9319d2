"""A `tiecast app` that a test starts, and requests to it. It needs only the standard library."""

import http.client
import json
import os
import subprocess
import tempfile
from pathlib import Path
from urllib.parse import urlencode, urlsplit

from openalex_mock import OpenAlex


class App:
    """Runs while it is entered, with a temporary folder and a mock of OpenAlex of its own."""

    def __init__(self, *arguments, program=None, browser=False, **environment):
        self._words = [*(program or [os.environ["TIECAST_COMMAND"]]), "app", *map(str, arguments)]
        self._words += ["--quiet"] if browser else ["--quiet", "--no-browser"]
        self._environment = {**os.environ, "OPENALEX_API_KEY": "", "no_proxy": "*", **environment}

    def __enter__(self):
        self._scratch = tempfile.TemporaryDirectory()
        self.folder = Path(self._scratch.name)
        self.openalex = OpenAlex().__enter__()
        self.process = subprocess.Popen(
            [*self._words, "--base-url", self.openalex.url],
            stdout=subprocess.PIPE,
            text=True,
            env={**self._environment, "TMPDIR": str(self.folder)},
        )
        self.address = self.process.stdout.readline().strip()
        self.port, self.root = urlsplit(self.address).port, urlsplit(self.address).path
        return self

    def __exit__(self, *_):
        self.process.terminate()
        self.process.communicate(timeout=60)
        self.openalex.__exit__()
        self._scratch.cleanup()

    def send(self, method, path, body=None, headers=None):
        """Returns the status, the headers and the body."""
        connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=60)
        try:
            try:
                connection.request(method, path, body, headers or {})
            except ConnectionError:
                pass  # A refusal may come before the whole body is sent.
            response = connection.getresponse()
            return response.status, response.headers, response.read()
        finally:
            connection.close()

    def post(self, name, request):
        status, headers, body = self.send("POST", self.root + name, json.dumps(request))
        return status, json.loads(body) if headers["Content-Type"] == "application/json" else body

    def finish(self, reply, of):
        while reply[0] == 202:
            reply = self.post("await", {"job": reply[1]["job"], "of": of})
        return reply

    def state(self):
        return json.loads(self.send("GET", self.root + "state")[2])

    def ready(self):
        """Waits for the files of the command line."""
        if job := self.state()["loading"]:
            self.finish((202, {"job": job}), "load")
        return self

    def upload(self, name, content, first=True, headers=None):
        query = urlencode({"name": name} | ({"first": "yes"} if first else {}))
        status, _, body = self.send("POST", f"{self.root}upload?{query}", content, headers)
        return status, json.loads(body)

    def load(self, **request):
        return self.finish(self.post("load", request), "load")

    def ask(self, command=None, arguments=None, **more):
        question = {"command": command, "arguments": arguments or {}} if command else {}
        return self.finish(self.post("ask", question | more), "question")

    def rows(self, table, *question, **more):
        status, answer = self.ask(*question, **more)
        assert status == 200, answer
        found = answer["tables"][table]
        return [dict(zip(found["columns"], row, strict=True)) for row in found["rows"]]
