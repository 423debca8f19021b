import sys

import mosec
from jobs import SETTING, load

BATCH = SETTING["batch"]


class Worker(mosec.Worker):
    def __init__(self):
        super().__init__()
        self.job = load()

    def forward(self, bodies):
        return self.job(bodies) if BATCH > 1 else self.job([bodies])[0]


if __name__ == "__main__":
    sys.argv += [
        "--address",
        "127.0.0.1",
        "--port",
        str(SETTING["port"]),
        "--timeout",
        "600000",
        "--log-level",
        "error",
    ]
    server = mosec.Server()
    server.append_worker(Worker, SETTING["workers"], max_batch_size=BATCH, max_wait_time=5, route="/predict")
    server.run()
