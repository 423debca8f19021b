"""The wording of the findings. Each may quote the words of the {source} and of the {text}."""

from cotext_terminology.locale import translatable

NUMBER_CHANGED = translatable("The source has {source}, and the translation has {text}. Correct the number.")
DATE_CHANGED = translatable("The source has {source}, and the translation has {text}. Correct the date.")
NUMBER_DROPPED = translatable("The source's {source} is not in the translation. Add it.")
NUMBER_ADDED = translatable("The source does not have {text}. Remove it, unless you added it on purpose.")
NUMBER_MISPLACED = translatable(
    "{text} stands where the source has {source}. Check whether two numbers have changed places."
)
UNIT_CHANGED = translatable("The source has {source}, and the translation has {text}. Correct the unit.")
SIGN_CHANGED = translatable("The source has {source}, and the translation has {text}. Check the minus sign.")
BOUND_REVERSED = translatable(
    "The source has {source}, and the translation has {text}. One is a minimum, the other a maximum."
)

NEGATION_DROPPED = translatable(
    "The source has a negation, {source}, that the translation seems to lack. Check what is denied."
)
NEGATION_ADDED = translatable(
    "The translation has a negation, {text}, that the source seems to lack. Check what is denied."
)
NEGATION_MOVED = translatable(
    "The source's negation, {source}, is in another clause than {text}. Check what is denied."
)

MAY_BECAME_MUST = translatable(
    "The source allows ({source}), and the translation obliges ({text}). Use können or dürfen."
)
MUST_BECAME_MAY = translatable(
    "The source obliges ({source}), and the translation only allows ({text}). Use müssen, or sein and zu."
)
BAN_BECAME_EXEMPTION = translatable(
    "The source forbids ({source}), and the translation only exempts ({text}). Use nicht dürfen."
)
EXEMPTION_BECAME_BAN = translatable(
    "The source only exempts ({source}), and the translation forbids ({text}). Use nicht müssen."
)
MAY_DROPPED = translatable(
    "The source only allows ({source}). With no können or dürfen, the translation reads as a duty or a fact."
)
MAY_ADDED = translatable("The translation only allows ({text}), where the source seems to state a duty or a fact.")

EMPTY = translatable("The translation is empty. Translate the source.")
COPIED = translatable("{text} is not in German. Translate it.")
NO_TRANSLATION = translatable("The text does not translate this source. Check that the two belong together.")
SENTENCES_DROPPED = translatable("{source} has no counterpart in the translation. Translate it.")
SENTENCES_ADDED = translatable("{text} has no counterpart in the source. Remove it, unless you added it on purpose.")
SENTENCES_MOVED = translatable(
    "{text} seems to translate {source}, which stands elsewhere. Check its place and its terms."
)
MUCH_SHORTER = translatable("The translation of {source} is much shorter than it. Check whether a part was left out.")
MUCH_LONGER = translatable("{text} is much longer than its source. Check whether a part was added.")
