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
