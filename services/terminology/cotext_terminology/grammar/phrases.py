from cotext.language.german.phrases import *  # noqa: F403
