import litserve
from jobs import SETTING, load

BATCH = SETTING["batch"]


class Api(litserve.LitAPI):
    def setup(self, device):
        self.job = load()

    def batch(self, inputs):
        return list(inputs)

    def predict(self, bodies):
        return self.job(bodies) if BATCH > 1 else self.job([bodies])[0]


if __name__ == "__main__":
    api = Api(max_batch_size=BATCH, batch_timeout=0.005 if BATCH > 1 else 0)
    server = litserve.LitServer(api, accelerator="cpu", workers_per_device=SETTING["workers"], timeout=False)
    server.run(host="127.0.0.1", port=SETTING["port"], log_level="error", generate_client_file=False)
