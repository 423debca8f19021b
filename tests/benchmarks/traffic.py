"""Mixed requests for every service, good and bad. Each holds new words, so whatever keeps users' text will grow."""

import random
import string
from contextlib import suppress

import httpx

from tests.boundary.texts import SENTENCES

TERMBASE = "/v1/terminology/termbases/soak"
COLLECTION = "/v1/boundary/collections/soak"


class Traffic:
    def __init__(self, http, seed=0):
        self._http, self._random = http, random.Random(seed)
        self.jobs = [
            self.pairs,
            self.documents,
            self.review,
            self.concreteness,
            self.senses,
            self.terms,
            self.termbase,
            self.corpus,
            self.mistakes,
            self.pages,
        ]

    def pairs(self):
        pairs = [{"first": self._sentence(), "second": self._sentence()} for _ in range(self._random.randint(1, 3))]
        self._post("boundary/next-sentence", pairs=pairs)
        self._post("boundary/pairs", pairs=pairs[:1])

    def documents(self):
        self._post("boundary/segments", text=self._text(20))
        self._post("boundary/passages", text=f"{self._text(2)} The tax rose. {self._text(2)}")

    def review(self):
        text = f"{self._text(2)} The tax rose. {self._text(2)}"
        self._call("POST", f"{COLLECTION}/add", json={"documents": [{"text": text}], "topics": [{"name": "tax"}]})
        self._call("POST", f"{COLLECTION}/next", json={"reviewer": self._word()})
        self._call("DELETE", COLLECTION, status=204)

    def concreteness(self):
        self._post("concreteness/texts", language="en", texts=[self._sentence()])
        self._post(
            "concreteness/targets", language="it", items=[{"text": f"{self._word()} ha un cane.", "target": "cane"}]
        )

    def senses(self):
        instances = [{"id": number, "text": f"The bank of {self._word()} {self._word()} rose."} for number in range(4)]
        inventory = self._post("wsi/induce", word="bank", language="en", instances=instances)["inventory"]
        self._post("wsi/assign", inventory=inventory, instances=instances[:1])

    def terms(self):
        segment = {"text": f"Der Kollektivvertrag gilt für {self._word()}.", "source": "Il contratto collettivo vale."}
        self._post("terminology/check", segments=[segment])
        self._post("terminology/metric", segments=[segment])
        self._call("GET", "/v2/check", params={"language": "de", "text": f"Der Tarifvertrag {self._word()}."})

    def termbase(self):
        rows = [f"{number},{language},{self._word()}" for number in range(50) for language in ("de", "it")]
        self._call("PUT", f"{TERMBASE}?format=csv", content="\n".join(["concept,language,term", *rows]))
        self._post("terminology/check", termbase="soak", segments=[{"text": self._word()}])
        self._call("GET", f"{TERMBASE}/concepts", params={"q": self._word()})
        self._call("GET", f"{TERMBASE}/export")

    def corpus(self):
        sentence, context = (
            f"Mi hermana compró un libro en la {self._word()}.",
            f"Ana esperaba el tren de {self._word()}.",
        )
        self._post("corpus/keywords", sentences=[sentence])
        self._post("corpus/check", items=[{"sentence": sentence, "keywords": ["libro"], "context": context}])
        self._post("corpus/bias", texts=[sentence, context])

    def mistakes(self):
        self._call("POST", "/v1/boundary/pairs", status=400, json={self._word(): 1})
        self._call("GET", f"/v1/wsi/{self._word()}", status=404)
        self._call("GET", f"/v1/{self._word()}/x", status=404)
        with suppress(httpx.TimeoutException):  # A client that leaves.
            self._http.post(
                "/v1/boundary/segments", json={"text": self._text(40)}, timeout=httpx.Timeout(60, read=0.01)
            )

    def pages(self):
        for path in ("/", "/v1/services", "/metrics", "/openapi.json"):
            self._call("GET", path)

    def _word(self):
        return "".join(self._random.choices(string.ascii_lowercase, k=7))

    def _sentence(self):
        return f"{self._random.choice(SENTENCES)[:-1]} in {self._word().title()}."

    def _text(self, most):
        return " ".join(self._sentence() for _ in range(self._random.randint(2, most)))

    def _post(self, path, **body):
        return self._call("POST", f"/v1/{path}", json=body).json()

    def _call(self, method, path, status=200, **options):
        response = self._http.request(method, path, **options)
        assert response.status_code == status, f"{method} {path}: {response.text[:300]}"
        return response
