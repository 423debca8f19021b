"""Three short topics, for tests that need a document."""

BREAD = [
    "Good bread needs only flour, water, salt and yeast.",
    "The baker kneads the dough until it is smooth.",
    "Then the dough rises overnight in a cool room.",
    "A hot oven gives the loaf its dark crust.",
    "Fresh bread should cool before you slice it.",
]
PLANETS = [
    "Jupiter is the largest planet in the solar system.",
    "Dozens of moons orbit the giant planet.",
    "Astronomers study these moons with telescopes and space probes.",
    "One moon, Europa, may hide an ocean under its ice.",
    "A new spacecraft will reach Jupiter within the decade.",
]
TAXES = [
    "Congress passed a tax reform last spring.",
    "The law cuts income taxes for working families.",
    "It also closes loopholes that large corporations used.",
    "Critics say that new tax loopholes will widen the federal deficit.",
    "The Treasury expects tax revenue to recover in five years.",
]
SENTENCES = BREAD + PLANETS + TAXES
TEXT = " ".join(SENTENCES)
FRENCH = "Le gouvernement a adopté de nouvelles règles pour le logement. Les aides augmentent dès le mois de juillet."
GERMAN = "Die Landesregierung hat am 12. März neue Richtlinien beschlossen. Die Beiträge steigen um ca. 20 Prozent."
ITALIAN = "La Giunta ha approvato i nuovi criteri ai sensi dell'art. 5 della legge. I contributi aumentano da luglio."


def contents(text, spans):
    return [text[span.start : span.end] for span in spans]


def captions(lines, header="WEBVTT\n\n", mark="."):
    """One cue for each line."""
    times = [f"00:{index // 60:02}:{index % 60:02}{mark}000" for index in range(len(lines) + 1)]
    return header + "".join(f"{n + 1}\n{times[n]} --> {times[n + 1]}\n{line}\n\n" for n, line in enumerate(lines))
