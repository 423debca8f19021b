"""The wording of the findings. Each may quote the words of the {source} and of the {text}."""

NUMBER_CHANGED = "The source has {source}, and the translation has {text}. Correct the number."
NUMBER_DROPPED = "The source's {source} is not in the translation. Add it."
NUMBER_ADDED = "The source does not have {text}. Remove it, unless you added it on purpose."
NUMBER_MISPLACED = "{text} stands where the source has {source}. Check whether two numbers have changed places."
UNIT_CHANGED = "The source has {source}, and the translation has {text}. Correct the unit."

NEGATION_DROPPED = "The source has a negation, {source}, that the translation seems to lack. Check what is denied."
NEGATION_ADDED = "The translation has a negation, {text}, that the source seems to lack. Check what is denied."
NEGATION_MOVED = "The source's negation, {source}, is in another clause than {text}. Check what is denied."

MAY_BECAME_MUST = "The source allows ({source}), and the translation obliges ({text}). Use können or dürfen."
MUST_BECAME_MAY = "The source obliges ({source}), and the translation only allows ({text}). Use müssen, or sein and zu."
BAN_BECAME_EXEMPTION = "The source forbids ({source}), and the translation only exempts ({text}). Use nicht dürfen."
EXEMPTION_BECAME_BAN = "The source only exempts ({source}), and the translation forbids ({text}). Use nicht müssen."
MAY_DROPPED = "The source only allows ({source}). With no können or dürfen, the translation reads as a duty or a fact."
MAY_ADDED = "The translation only allows ({text}), where the source seems to state a duty or a fact."

EMPTY = "The translation is empty. Translate the source."
COPIED = "{text} is still in Italian. Translate it."
NO_TRANSLATION = "The text does not translate this source. Check that the two belong together."
SENTENCES_DROPPED = "{source} has no counterpart in the translation. Translate it."
SENTENCES_ADDED = "{text} has no counterpart in the source. Remove it, unless you added it on purpose."
