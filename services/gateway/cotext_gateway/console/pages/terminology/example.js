// A translation with the faults that a drafter meets most.

export const EXAMPLE = {
  source: [
    "La giunta comunale approva il bilancio di previsione e lo pubblica all’albo pretorio.",
    "Il datore di lavoro applica il contratto collettivo e concede il congedo parentale.",
    "Il richiedente allega la carta d’identità e indica il codice fiscale.",
  ].join("\n\n"),
  text: [
    "Der Gemeindevorstand genehmigt den Haushaltsvoranschlag und veröffentlicht ihn an der Amtstafel.",
    "Der Arbeitgeber wendet den Tarifvertrag an und gewährt die Elternzeit.",
    "Der Antragsteller legt die Identitätskarte bei und gibt den codice fiscale an.",
  ].join("\n\n"),
};
