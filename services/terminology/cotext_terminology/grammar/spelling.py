from cotext.language.spelling import *  # noqa: F403
