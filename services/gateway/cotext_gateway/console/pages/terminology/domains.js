// The starter gives each domain three names, and so does a termbase made from it. The page shows the one in its language.

const NAMES = [
  { en: "administrative law", de: "Verwaltungsrecht", it: "diritto amministrativo" },
  { en: "civil law", de: "Zivilrecht", it: "diritto civile" },
  { en: "civil procedure law", de: "Zivilprozessrecht", it: "diritto processuale civile" },
  { en: "company law", de: "Gesellschaftsrecht", it: "diritto societario" },
  { en: "constitutional law", de: "Verfassungsrecht", it: "diritto costituzionale" },
  { en: "criminal law", de: "Strafrecht", it: "diritto penale" },
  { en: "data protection", de: "Datenschutz", it: "protezione dei dati" },
  { en: "education law", de: "Schulrecht", it: "diritto scolastico" },
  { en: "family and inheritance law", de: "Familien- und Erbrecht", it: "diritto di famiglia e delle successioni" },
  { en: "general usage", de: "Allgemeiner Sprachgebrauch", it: "uso generale" },
  { en: "health and social services", de: "Gesundheit und Soziales", it: "sanità e servizi sociali" },
  { en: "housing and planning", de: "Wohnbau und Raumordnung", it: "edilizia e urbanistica" },
  { en: "insolvency law", de: "Insolvenzrecht", it: "diritto fallimentare" },
  { en: "labour law", de: "Arbeitsrecht", it: "diritto del lavoro" },
  { en: "law of obligations", de: "Schuldrecht", it: "diritto delle obbligazioni" },
  { en: "local government", de: "Gemeinderecht", it: "ordinamento degli enti locali" },
  { en: "occupational health and safety", de: "Arbeitsschutz", it: "sicurezza sul lavoro" },
  { en: "provincial government", de: "Landesverwaltung", it: "ordinamento provinciale" },
  { en: "public accounting", de: "Haushaltsrecht", it: "contabilità pubblica" },
  { en: "public procurement", de: "Vergaberecht", it: "contratti pubblici" },
  { en: "road traffic law", de: "Verkehrsrecht", it: "circolazione stradale" },
  { en: "social security", de: "Sozialversicherungsrecht", it: "previdenza sociale" },
  { en: "tax law", de: "Steuerrecht", it: "diritto tributario" },
];

export function localDomains(domains, language) {
  const named = NAMES.filter((names) => Object.values(names).every((name) => domains.includes(name)));
  const others = named.flatMap((names) => Object.values(names).filter((name) => name !== names[language]));
  return domains.filter((domain) => !others.includes(domain));
}

/** The reverse: each of the `shown` domains, with those of the `stored` ones that name it in the other languages. */
export function storedDomains(shown, stored, language) {
  const inAllLanguages = (domain) => Object.values(NAMES.find((names) => names[language] === domain) ?? {});
  return [...new Set(shown.flatMap((domain) => [...inAllLanguages(domain).filter((name) => stored.includes(name)), domain]))];
}
