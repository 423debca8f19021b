from matplotlib import rc_context
from matplotlib.figure import Figure


def draw_throughput(contenders, title, path):
    """Draw one bar for each contender's median, with a line from its slowest round to its fastest."""
    ranked = sorted(contenders, key=lambda contender: contender.per_second)
    figure = Figure(figsize=(7.5, 0.42 * len(ranked) + 0.7), layout="constrained")
    axes = figure.subplots()
    for row, contender in enumerate(ranked):
        rates = [load.per_second for load in contender.turns]
        axes.barh(row, contender.per_second, color="#1f6f8b" if contender.name.startswith("cotext") else "#b8c0c8")
        axes.hlines(row, min(rates), max(rates), color="#222222")
        axes.annotate(f"{contender.per_second:.1f}", (max(rates), row), (5, 0), textcoords="offset points", va="center")
    axes.set_yticks(range(len(ranked)), [contender.name for contender in ranked])
    axes.set_title(title, loc="left")
    axes.set_xticks([])
    axes.margins(x=0.08)
    axes.spines[["top", "right", "bottom"]].set_visible(False)
    with rc_context({"svg.fonttype": "none", "svg.hashsalt": "cotext"}):
        figure.savefig(path, metadata={"Date": None})
