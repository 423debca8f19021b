from cotext.language.german.nouns import *  # noqa: F403
