from cotext_terminology.checking.verdicts import valid_terms, verdict_of

standing = verdict_of
__all__ = ["standing", "valid_terms"]
