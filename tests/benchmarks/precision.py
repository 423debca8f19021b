"""Agreement with fp32 on 2,100 pairs, and one thread's work as a share of this machine's matrix-multiply limit."""

import asyncio
import statistics
import time

import numpy as np
import onnxruntime
from onnx import TensorProto, helper, numpy_helper
from scipy.special import expit
from transformers import AutoConfig

from cotext.cli.output import print_table
from cotext_boundary.next_sentence import NextSentenceModel
from cotext_boundary.service import BoundarySettings
from tests.benchmarks.texts import drawn_pairs, sentence_pairs

PAIRS_A_GENRE = 700
SHAPES = [(rows, inputs, outputs) for rows in (256, 1024) for inputs, outputs in ((768, 768), (768, 3072), (3072, 768))]


def product_rate(operator, left, right):
    """Give the operations a second of ONNX Runtime's bare product on one thread, at its best of ten."""
    node = helper.make_node(operator, ["left", "right"], ["product"])
    given = helper.make_tensor_value_info("left", helper.np_dtype_to_tensor_dtype(left.dtype), left.shape)
    made = helper.make_tensor_value_info(
        "product", TensorProto.FLOAT if operator == "MatMul" else TensorProto.INT32, None
    )
    graph = helper.make_graph([node], "product", [given], [made], [numpy_helper.from_array(right, "right")])
    model = helper.make_model(graph, opset_imports=[helper.make_opsetid("", 18)], ir_version=8)
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    session, seconds = onnxruntime.InferenceSession(model.SerializeToString(), options), []
    for _ in range(10):
        start = time.perf_counter()
        session.run(None, {"left": left})
        seconds.append(time.perf_counter() - start)
    return 2 * left.size * right.shape[1] / min(seconds)


def limit(operator, left_type, right_type):
    chance = np.random.default_rng(0)
    return max(
        product_rate(operator, chance.integers(255, size=(m, k)).astype(left_type), np.ones((k, n), right_type))
        for m, k, n in SHAPES
    )


def operations(rows):
    """Count the linear layers' work alone. After its attention, the last layer does one token a row."""
    config = AutoConfig.from_pretrained(BoundarySettings().boundary_nsp_model)
    before, after = 3 * config.hidden_size**2, config.hidden_size * (config.hidden_size + 2 * config.intermediate_size)
    tokens = sum(map(len, rows))
    return 2 * (tokens * (config.num_hidden_layers * (before + after) - after) + len(rows) * after)


def opened(**settings):
    settings = BoundarySettings(cache_bytes=0, **settings)
    return NextSentenceModel(settings.nsp_spec, settings)


async def share_of_limit():
    async with opened(precision="int8", threads=1) as model:
        rows, rounds = [model.tokenize(*pair) for pair in sentence_pairs(100)], []
        for _ in range(3):
            start = time.perf_counter()
            await model.log_odds(rows)
            rounds.append((operations(rows) / (time.perf_counter() - start), limit("MatMulInteger", np.uint8, np.int8)))
    rate, most = (statistics.median(side) / 1e9 for side in zip(*rounds, strict=True))
    print(f"One thread's limit: {most:.0f} GOP/s in int8, {limit('MatMul', np.float32, np.float32) / 1e9:.0f} in fp32")
    print(f"The model on one thread: {rate:.0f} GOP/s, or {rate / most:.0%} of the int8 limit")


async def probabilities(model, pairs):
    return expit(await model.log_odds([model.tokenize(*pair) for pair in pairs]))


async def in_turns(models, pairs):
    """Give each model's probabilities and CPU seconds. They take turns, since a machine's speed drifts."""
    given, seconds = {name: [] for name in models}, dict.fromkeys(models, 0)
    for start in range(0, len(pairs), 50):
        for name, model in models.items():
            before = time.process_time()
            given[name].extend(await probabilities(model, pairs[start : start + 50]))
            seconds[name] += time.process_time() - before
    return {name: (np.array(given[name]), seconds[name]) for name in models}


def compared(given, wanted):
    gaps = abs(given - wanted)
    return [f"{np.mean((given > 0.5) == (wanted > 0.5)):.2%}", f"{np.mean(gaps <= 0.05):.2%}", float(gaps.max())]


async def agreement():
    genres = {
        "Dataset 2": sentence_pairs(PAIRS_A_GENRE),
        "PLOS": drawn_pairs("sections/plos_dev.jsonl.xz", PAIRS_A_GENRE),
        "Brown corpus": drawn_pairs("boundary/choi_dev.jsonl", PAIRS_A_GENRE),
    }
    rows = []
    async with opened(precision="fp32") as exact, opened(precision="int8") as int8, opened() as default:
        for genre, pairs in genres.items():
            wanted, models = await probabilities(exact, pairs), {"auto": default, "int8": int8}
            for name, (given, seconds) in (await in_turns(models, pairs)).items():
                alone = np.concatenate([await probabilities(models[name], [pair]) for pair in pairs[:30]])
                costs = [1000 * seconds / len(pairs), f"{abs(alone - given[:30]).max():.0e}"]
                rows.append([genre, f"{np.mean(wanted < 0.5):.0%}", name, *compared(given, wanted), *costs])
    columns = ["Pairs", "Negative", "Precision", "Same decision", "Within 0.05", "Largest gap", "CPU ms", "Alone"]
    print_table(f"Against fp32, on {PAIRS_A_GENRE} pairs of each genre", columns, rows)


if __name__ == "__main__":
    asyncio.run(share_of_limit())
    asyncio.run(agreement())
