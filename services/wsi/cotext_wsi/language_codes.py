"""The languages that have an encoder of their own, and the code for all others."""

CHINESE, ENGLISH, ANY_LANGUAGE = "zh", "en", "mul"
GERMAN_AND_ITALIAN = ("de", "it")
