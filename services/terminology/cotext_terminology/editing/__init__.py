"""Corrections that leave grammatical German.

`replacements` is the entry. `syntax` finds the slots that a term can be in: a slot is a case, a gender or the plural,
and a kind of determiner. `substitutions` and `compounds` give the new term its form there, and `agreement` and
`pronouns` edit the words that depend on it.
"""
