"""The model card that is written beside a head."""

from collections.abc import Iterable, Sequence

from cotext_concreteness.evaluation.reports import AGREEMENT_COLUMNS, PAIR_COLUMNS, shown
from cotext_concreteness.rating.head import FORMAT
from cotext_concreteness.training.recipes import Fitted
from cotext_concreteness.training.validation import Check

CHECK_COLUMNS = ["Held-out words", "n", "Share", "By the neighbours alone"]

_DATA = [
    ["CONcreTEXT trial items", "Gregori et al., EVALITA 2020", "none stated", "The calibration"],
    ["Glasgow Norms", "Scott et al. 2019", "CC BY 4.0", "All probes, the ratings of senses, the calibration's anchors"],
    ["Lancaster perceptual norms", "Lynott et al. 2020", "CC BY 4.0", "The prior, the ratings of senses"],
    ["Italian norms", "Della Rosa et al. 2010, through Concepticon", "CC BY 4.0", "The word probe, the prior"],
    ["WordNet 3.0", "Princeton University", "WordNet 3.0 licence", "The sense and verb probes, the anchors"],
]


def model_card(fitted: Fitted, own_files: Sequence[str]) -> str:
    provenance = fitted.head.provenance
    facts = [
        ["Languages", ", ".join(sorted(fitted.head.calibrations))],
        ["Encoder", f"{provenance.encoder}, the mean of layers {', '.join(map(str, provenance.layers))}"],
        ["Fingerprint", f"`{provenance.fingerprint}`"],
        ["Format", str(FORMAT)],
        ["Command", f"`{' '.join(['cotext train concreteness', *own_files])}`"],
    ]
    data = _DATA + [[name, "its owner", "its owner's", "The calibration"] for name in own_files]
    sections = [
        "# Concreteness head",
        "Rates a word in its sentence from 1 (abstract) to 7 (concrete). The command below writes this card.",
        _table(["Property", "Value"], facts),
        "## Data",
        _table(["Data", "By", "Licence", "Used for"], data),
        "## Scores",
        "95% intervals are in brackets. A pair is two uses of one word, rated at least 2 points apart.",
    ]
    for report in fitted.reports:
        sections += [f"### {report.name}: {report.language}", _table(AGREEMENT_COLUMNS, report.agreement_rows())]
        sections += [_table(PAIR_COLUMNS, report.pair_rows())]
        sections += [f"The head had seen {report.fitted_items} of these items before."] * bool(report.fitted_items)
    if fitted.checks:
        sections += ["### Words that no stage was fitted on", _table(CHECK_COLUMNS, check_rows(fitted.checks))]
    return "\n\n".join(sections) + "\n"


def check_rows(checks: Iterable[Check]) -> list[list[str]]:
    return [[check.name, str(check.cases), shown(check.share), f"{check.baseline or 0:.3f}"] for check in checks]


def _table(columns: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    header, *lines = (f"| {' | '.join(cells)} |" for cells in [columns, *rows])
    return "\n".join([header, "|---" * len(columns) + "|", *lines])
