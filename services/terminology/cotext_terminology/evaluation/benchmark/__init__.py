"""From a termbase to scored exemplars, for translation and for drafting."""
