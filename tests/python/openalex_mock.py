"""A stand-in for OpenAlex on loopback, written from its documentation of August 2026.

    with OpenAlex() as mock:
        tiecast.fetch(institution=HOME_ROR, base_url=mock.url, output="works.jsonl")

It needs only the standard library. Run as a script, it prints its address and serves until its
standard input ends. `openalex_mock.py -- PROGRAM...` runs a program with that address in
OPENALEX_MOCK.
"""

import base64
import json
import os
import random
import re
import subprocess
import sys
import threading
import time
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, unquote

SITE = "https://openalex.org/"
HOME_ROR = "01north11"
WORK_FIELDS = set(
    "id doi title publication_year type authorships is_authors_truncated primary_location "
    "primary_topic topics keywords referenced_works abstract_inverted_index".split()
)
PARAMETERS = {"filter", "search", "select", "per_page", "per-page", "page", "cursor", "api_key"}


def _institution(number, name, ror, country, *parents):
    return {
        "id": f"{SITE}I{number}",
        "display_name": name,
        "ror": ror and f"https://ror.org/{ror}",
        "country_code": country,
        "lineage": [f"{SITE}I{each}" for each in (number, *parents)],
    }


INSTITUTIONS = [
    _institution(1, "Northfield University", HOME_ROR, "NO"),
    _institution(2, "Northfield University Hospital", "02hospi22", "NO", 1),
    _institution(3, "Université de Sudville", "03south33", "FR"),
    _institution(4, "Eastport Institute", None, None),
]
SOURCES = [
    {"id": f"{SITE}S1", "display_name": "Journal of Tides", "issn": ["0138-9130"]},
    {"id": f"{SITE}S2", "display_name": "Glacier Letters", "issn": ["1751-157X"]},
]
_GIVEN = "Ana Bo Cyril Dana Emil Fatima Gus Hana Ivo Jun Kari Léa Mei Nils Olga Pavel".split()
_STEMS = "Adl Brand Carl Dahl Eng Falk Gran Holm Iver Jans Kron Lind Moen Nord Oster".split()
_WORDS = "tides glaciers plankton sediment currents fjords salinity storms".split()


def authorship(number, institution=None):
    """Author A{number}. Half of all authors are at Northfield or its hospital."""
    surname = _STEMS[number // 16 % 15] + ["er", "berg", "sen", "ing"][number // 240 % 4]
    name = f"{_GIVEN[number % 16]} {surname}"
    place = institution or INSTITUTIONS[number % 4]
    orcid = f"https://orcid.org/0000-0002-{number // 10000:04}-{number % 10000:04}"
    return {
        "author": {"id": f"{SITE}A{number}", "display_name": name, "orcid": orcid},
        "raw_author_name": name,
        "institutions": [place],
        "countries": [place["country_code"]] if place["country_code"] else [],
        "raw_affiliation_strings": [place["display_name"]],
    }


def invent_works(count, authors=240):
    """Teams of neighbours in a ring of authors, from 2010 to 2024."""
    draw = random.Random(1)
    people = [authorship(number) for number in range(1, authors + 1)]
    works = []
    for number in range(1, count + 1):
        first = draw.randrange(authors)
        team = [(first + step) % authors for step in draw.sample(range(12), draw.randint(1, 4))]
        words = [_WORDS[first * len(_WORDS) // authors], *draw.sample(_WORDS, 2)]
        works.append(
            {
                "id": f"{SITE}W{number}",
                "doi": f"https://doi.org/10.5555/{number}",
                "title": f"{words[0].title()} and {words[1]}, study {number}",
                "publication_year": 2010 + draw.randrange(15),
                "type": "article",
                "authorships": [people[each] for each in team],
                "primary_location": {"source": SOURCES[number % 2]},
                "topics": [{"id": f"{SITE}T{10001 + _WORDS.index(words[0])}"}],
                "keywords": [{"display_name": words[0]}],
                "referenced_works": [f"{SITE}W{draw.randint(1, count)}"],
                "abstract_inverted_index": {word: [at] for at, word in enumerate(words)},
            }
        )
    return works


@dataclass
class Reply:
    status: int
    body: object
    headers: dict = field(default_factory=dict)
    # Whether the connection closes in the middle of the body.
    cut_off: bool = False


def error(status, name, message, **headers):
    headers = {key.replace("_", "-"): value for key, value in headers.items()}
    return Reply(status, {"error": name, "message": message}, headers)


TOO_FAST = error(429, "Rate limit exceeded", "Too many requests a second.", Retry_After=1)
BUDGET_SPENT = error(429, "Rate limit exceeded", "Insufficient budget. Add more.", Retry_After=9000)
PAID_PLAN = error(429, "Plan upgrade required", "This filter needs a paid plan.")
NOT_FOUND = error(404, "Not found", "There is no such entity.")


@dataclass
class Request:
    path: str
    query: dict
    headers: dict
    time: float


class Invalid(Exception):
    """Gives status 400."""


def _values_at(value, path):
    if isinstance(value, list):
        return [found for item in value for found in _values_at(item, path)]
    if value is None:
        return []
    return _values_at(value.get(path[0]), path[1:]) if path else [value]


FILTERS = {
    *(f"authorships.institutions.{key}" for key in ("ror", "lineage", "country_code")),
    *(f"authorships.author.{key}" for key in ("id", "orcid")),
    *(f"primary_location.source.{key}" for key in ("id", "issn")),
    "topics.id",
    "publication_year",
}


def _condition(text):
    key, _, values = text.partition(":")
    if key not in FILTERS or not values:
        raise Invalid(f"{key} is not a valid filter.")
    if values.count("|") >= 100:
        raise Invalid("A filter takes at most 100 values.")
    if key == "publication_year":
        if values[0] in "<>":
            bound = int(values[1:])
            years = range(bound) if values[0] == "<" else range(bound + 1, 10000)
        else:
            years = range(int(values.split("-")[0]), int(values.split("-")[-1]) + 1)
        return lambda work: work[key] in years
    wanted, path = {value.rpartition("/")[2] for value in values.split("|")}, key.split(".")
    return lambda work: any(v.rpartition("/")[2] in wanted for v in _values_at(work, path))


def _has_words(text, search):
    return set(re.findall(r"\w+", search.lower())) <= set(re.findall(r"\w+", (text or "").lower()))


def _selected(entity, query, known):
    fields = query["select"].split(",") if "select" in query else list(entity)
    if "select" in query and not set(fields) <= known:
        raise Invalid(f"{query['select']} holds a field that cannot be selected.")
    return {key: entity.get(key) for key in fields}


class OpenAlex:
    """Serves `works` at `url` while it is entered. Its attributes may be changed meanwhile.

    Attributes:
        key: The one key that is valid. Calls without a key are served too.
        credits: What is left of the day's budget.
        merged: New ids by old ones, which get a redirect.
        requests: All that came, in order.
        intercept: Called with each request and its reply, and returns the reply to send.
    """

    def __init__(self, works=None, tls=None):
        self.works = invent_works(600) if works is None else works
        self.key, self.credits, self.merged, self.requests = "s3cret-KEY", 1000, {}, []
        self.intercept = lambda request, reply: reply
        self._matches = {}
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), _Handler)
        self._server.mock = self
        self._server.handle_error = self._handle_error
        if tls:
            self._server.socket = tls.wrap_socket(self._server.socket, server_side=True)
        self.url = f"{'https' if tls else 'http'}://127.0.0.1:{self._server.server_port}"

    def __enter__(self):
        threading.Thread(target=self._server.serve_forever, args=[0.01], daemon=True).start()
        return self

    def __exit__(self, *_):
        self._server.shutdown()
        self._server.server_close()

    def _handle_error(self, *connection):
        # Tests kill their clients.
        if not isinstance(sys.exception(), ConnectionError):
            ThreadingHTTPServer.handle_error(self._server, *connection)

    def pages(self):
        """The requests for a page of works."""
        return [request for request in self.requests if "cursor" in request.query]

    def answer(self, request):
        given = request.headers.get("authorization", "").removeprefix("Bearer ")
        if (given or request.query.get("api_key", self.key)) != self.key:
            return error(401, "Invalid or missing API key", "API key not found")
        kind, _, name = request.path[1:].partition("/")
        cost = 0 if name else 10 if "search" in request.query else 1
        if cost > self.credits:
            return BUDGET_SPENT
        try:
            if unknown := request.query.keys() - PARAMETERS:
                raise Invalid(f"{unknown.pop()} is not a valid parameter.")
            reply = self._entity(kind, name, request.query) if name else self._list(kind, request)
        except Invalid as fault:
            return error(400, "Invalid query parameters error.", str(fault))
        self.credits -= cost
        budget = {"X-RateLimit-Remaining": self.credits, "X-RateLimit-Credits-Used": cost}
        return Reply(reply.status, reply.body, reply.headers | budget)

    def _entity(self, kind, name, query):
        if name in self.merged:
            return Reply(301, {}, {"Location": f"/{kind}/{self.merged[name]}"})
        if kind == "authors":
            entities = _values_at(self.works, ["authorships", "author"])
        else:
            entities = {"works": self.works, "institutions": INSTITUTIONS, "sources": SOURCES}
            entities = entities.get(kind, [])
        for entity in entities:
            if SITE + name == entity["id"] or name == entity.get("ror"):
                known = WORK_FIELDS if kind == "works" else set(entity)
                return Reply(200, _selected(entity, query, known))
        return NOT_FOUND

    def _find_works(self, filters, search):
        key = (id(self.works), len(self.works), filters, search)
        if key not in self._matches:
            conditions = [_condition(text) for text in filters.split(",") if filters]
            if search:
                conditions.append(lambda work: _has_words(work["title"], search))
            self._matches[key] = [w for w in self.works if all(holds(w) for holds in conditions)]
        return self._matches[key]

    def _list(self, kind, request):
        query = request.query
        search = query.get("search", "")
        if kind == "works":
            found, known = self._find_works(query.get("filter", ""), search), WORK_FIELDS
        elif kind == "institutions":
            found = [
                each | {"works_count": len(self._find_works(lineage + each["id"], ""))}
                for lineage in ["authorships.institutions.lineage:"]
                for each in INSTITUTIONS
                if _has_words(each["display_name"], search)
            ]
            known = {*INSTITUTIONS[0], "works_count"}
        else:
            return NOT_FOUND
        size = int(query.get("per_page", query.get("per-page", 25)))
        start = (int(query.get("page", 1)) - 1) * size
        if not 1 <= size <= 200 or start + size > 10_000 or ("cursor" in query and start):
            raise Invalid("Pagination error.")
        if query.get("cursor", "*") != "*":
            try:
                start = int(base64.b64decode(query["cursor"], validate=True)[3:])
            except ValueError:
                raise Invalid("Pagination error.") from None
        _selected({}, query, known)
        results = [_selected(each, query, known) for each in found[start : start + size]]
        for work in results:
            if work.get("authorships"):
                work["authorships"] = work["authorships"][:100]
        # It starts with "++//" and ends with "=".
        cursor = base64.b64encode(b"\xfb\xef\xff%08d" % (start + size)).decode()
        goes_on = "cursor" in query and len(results) == size
        meta = {"count": len(found), "per_page": size, "next_cursor": cursor if goes_on else None}
        return Reply(200, {"meta": meta, "results": results, "group_by": []})


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def do_GET(self):
        mock = self.server.mock
        path, _, query = self.path.partition("?")
        headers = {key.lower(): value for key, value in self.headers.items()}
        request = Request(unquote(path), dict(parse_qsl(query)), headers, time.monotonic())
        mock.requests.append(request)
        if len(self.path) > 4094:
            reply = error(400, "Request URL too long", "The limit is 4094 bytes.")
        else:
            reply = mock.intercept(request, mock.answer(request))
        body = reply.body if isinstance(reply.body, bytes) else json.dumps(reply.body).encode()
        self.send_response(reply.status)
        own = {"Content-Type": "application/json", "Content-Length": len(body)}
        for name, value in (own | reply.headers).items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(body[: len(body) // 2] if reply.cut_off else body)
        self.close_connection = reply.cut_off

    def log_message(self, *_):
        pass


if __name__ == "__main__":
    with OpenAlex() as served:
        if sys.argv[1:2] == ["--"]:
            names = {"OPENALEX_MOCK": served.url, "OPENALEX_API_KEY": "", "no_proxy": "*"}
            sys.exit(subprocess.call(sys.argv[2:], env=os.environ | names))
        print(served.url, flush=True)
        sys.stdin.read()
