"""The closed classes of German words. Determiners and prepositions are in `phrases`, with their cases."""


def _words(words: str) -> frozenset[str]:
    return frozenset(words.split())


CONJUNCTIONS = _words("und oder sowie bzw beziehungsweise sondern")
SUBORDINATORS = _words(
    "wenn falls sofern soweit solange sobald sooft weil dass daß sodass ob obwohl obgleich nachdem bevor ehe indem wo "
    "wobei wodurch worauf worin wonach womit wofür weshalb warum wann inwieweit"
)
AMBIGUOUS_SUBORDINATORS = _words("da damit als wie bis seit während insofern insoweit")
"""They are adverbs or prepositions too."""
RELATIVE_PRONOUNS = _words("der die das den dem dessen deren denen welcher welche welches welchen welchem")
PERSONAL_PRONOUNS = {"m": ("er", "ihn", "ihm"), "f": ("sie", "sie", "ihr"), "n": ("es", "es", "ihm")}
"""Of the third person singular, in the nominative, the accusative and the dative."""
PRONOUNS = _words(
    "ich du er sie es wir man wer wen wem was wessen ihn ihm ihnen mich mir dich dir uns euch sich dessen deren denen "
    "derer dies jemand jemanden jemandem niemand niemanden niemandem jedermann etwas nichts"
)
"""Those that are never determiners."""
AUXILIARIES = _words("sein werden haben dürfen können mögen müssen sollen wollen")
"""The infinitives of the auxiliary and the modal verbs."""
