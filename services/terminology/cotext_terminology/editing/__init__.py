"""Corrections that leave grammatical German.

`replacements` is the entry. `terms`, `substitutions`, `persons` and `compounds` give the new term its form. `places`
reads the sentence, from `words` and `passages` up through `noun_phrases`, `clauses`, `arguments` and `cases`.
`agreement` and `pronouns` then edit the words that depend on the term.
"""
