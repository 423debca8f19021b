"""The model card that is written beside a head."""

import shlex
from collections.abc import Sequence

from cotext.evaluation.tables import markdown_table
from cotext_concreteness.rating.head import FORMAT
from cotext_concreteness.training.recipes import Fitted
from cotext_concreteness.training.validation import checks_table

_DATA = [
    ["CONcreTEXT trial items", "Gregori et al., EVALITA 2020", "none stated", "The calibration"],
    ["Glasgow Norms", "Scott et al. 2019", "CC BY 4.0", "All probes, the ratings of senses, the calibration's anchors"],
    ["Lancaster perceptual norms", "Lynott et al. 2020", "CC BY 4.0", "The prior, the ratings of senses"],
    ["Italian norms", "Della Rosa et al. 2010, through Concepticon", "CC BY 4.0", "The word probe, the prior"],
    ["WordNet 3.0", "Princeton University", "WordNet 3.0 licence", "The sense and verb probes, the anchors"],
]


def model_card(fitted: Fitted, own_files: Sequence[str]) -> str:
    provenance = fitted.head.provenance
    facts: list[list[object]] = [
        ["Languages", ", ".join(sorted(fitted.head.calibrations))],
        ["Encoder", f"{provenance.encoder}, the mean of layers {', '.join(map(str, provenance.layers))}"],
        ["Fingerprint", provenance.fingerprint],
        ["Format", FORMAT],
        ["Command", shlex.join(["cotext", "train", "concreteness", *own_files, "--output", "FILE"])],
    ]
    data = _DATA + [[name, "its owner", "its owner's", "The calibration"] for name in own_files]
    sections = [
        "# Concreteness head",
        "Rates a word in its sentence from 1 (abstract) to 7 (concrete). The command below writes this card.",
        markdown_table(["Property", "Value"], facts),
        "## Data",
        markdown_table(["Data", "By", "Licence", "Used for"], data),
        "## Scores",
    ]
    for report in fitted.reports:
        sections += [table.markdown() for table in report.tables()]
        sections += [f"The head had seen {report.fitted_items} of these items before."] * bool(report.fitted_items)
    if fitted.checks:
        sections.append(checks_table(fitted.checks).markdown())
    return "\n\n".join(sections) + "\n"
