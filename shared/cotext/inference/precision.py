"""Choose the precision that a model runs in."""

from cotext.api.errors import SetupError
from cotext.inference.agreement import TOLERANCE, ReferenceOutputs
from cotext.inference.session import Session, graph_path
from cotext.inference.store import StoredModel
from cotext.runtime.logs import log
from cotext.settings import Settings

_FASTEST = {"cpu": "int8", "cuda": "fp16"}


def fastest_session(model: StoredModel, settings: Settings) -> Session:
    """Open the fast graph if it agrees with fp32 on this hardware, which may not be the one that built it."""
    fast, name = _FASTEST[settings.device], model.info.names[0]
    if settings.precision not in {"auto", "fp32", fast}:
        raise SetupError(f"COTEXT_PRECISION={settings.precision}: on {settings.device}, set auto, {fast} or fp32.")
    if settings.precision != "fp32":
        cause = f"its build made no {fast} graph that agrees with fp32"
        if graph_path(model.path, fast).exists():
            session = Session(model.path, fast, settings.device)
            disagreement = ReferenceOutputs.load(model.path).disagreement(session)
            if disagreement <= TOLERANCE:
                return session
            cause = f"{fast} differs from fp32 by {disagreement:.2f} on this hardware, and may by {TOLERANCE}"
        if settings.precision == fast:
            raise SetupError(f"COTEXT_PRECISION={fast}, but for {name} {cause}. Set auto to run it in fp32.")
        log.warning("model runs in fp32", model=name, cause=cause)
    return Session(model.path, "fp32", settings.device)
