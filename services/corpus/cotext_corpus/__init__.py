"""Spanish context corpora: keywords, checked contexts, and audits."""
