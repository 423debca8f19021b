"""LanguageTool's HTTP protocol, so that its editor and CAT plug-ins can show the findings."""
