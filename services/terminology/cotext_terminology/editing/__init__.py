"""Corrections that leave grammatical German. `replacements` is the entry.

A slot is a case, a gender or the plural, and a kind of determiner, which together decide every ending of a phrase.
To replace Finanzamt in "beim zuständigen Finanzamt, das prüft" by Agentur:

1. `syntax` finds the slots that the old term can be in: dative, neuter, definite.
2. `substitutions` gives the new term's form there. `compounds` does so for a term inside a longer word.
3. `agreement` edits the article and the adjectives: bei der zuständigen.
4. `anaphors` finds the pronouns nearby, `antecedents` the other nouns that they could stand for, and `pronouns`
   edits those that stand for the term: die prüft.

Where two readings ask for different edits, a step raises `UnsureError`, and the finding says to reword.
"""
