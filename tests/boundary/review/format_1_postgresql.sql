-- Written by cotext's first release, and dumped from PostgreSQL. Never change this file: every later release must open it.
CREATE TABLE public.review_collections (
    name character varying(64) NOT NULL,
    created double precision NOT NULL,
    topics_digest character varying(64) NOT NULL,
    documents_added integer NOT NULL
);
CREATE TABLE public.review_documents (
    collection character varying(64) NOT NULL,
    id character varying(16) NOT NULL,
    "position" integer NOT NULL,
    title text NOT NULL,
    source text,
    split character varying(8) NOT NULL,
    sentence_count integer NOT NULL,
    topics_digest character varying(64) NOT NULL,
    text text NOT NULL
);
CREATE TABLE public.review_passages (
    collection character varying(64) NOT NULL,
    id character varying(16) NOT NULL,
    document character varying(16) NOT NULL,
    "position" integer NOT NULL,
    topic text NOT NULL,
    root integer NOT NULL,
    match_start integer NOT NULL,
    match_end integer NOT NULL,
    proposed_first integer NOT NULL,
    proposed_last integer NOT NULL,
    first integer NOT NULL,
    last integer NOT NULL,
    status character varying(16) NOT NULL,
    revision integer NOT NULL,
    holder_key text,
    holder text,
    held_until double precision NOT NULL
);
CREATE TABLE public.review_reviews (
    collection character varying(64) NOT NULL,
    passage character varying(16) NOT NULL,
    stage character varying(8) NOT NULL,
    reviewer_key text NOT NULL,
    reviewer text NOT NULL,
    verdict character varying(16),
    first integer NOT NULL,
    last integer NOT NULL,
    note text NOT NULL,
    "time" double precision NOT NULL
);
CREATE TABLE public.review_schema (
    version_num character varying(32) NOT NULL
);
CREATE TABLE public.review_sentences (
    collection character varying(64) NOT NULL,
    document character varying(16) NOT NULL,
    number integer NOT NULL,
    start integer NOT NULL,
    "end" integer NOT NULL,
    before text NOT NULL,
    text text NOT NULL
);
CREATE TABLE public.review_topics (
    collection character varying(64) NOT NULL,
    name text NOT NULL,
    "position" integer NOT NULL,
    aliases json NOT NULL,
    wikidata text,
    dropped boolean NOT NULL
);
INSERT INTO public.review_collections VALUES ('speeches', 1798865828.971017, '96c08bcaa0110b4d49acc8c9eb89760c6df77a5e1fe3be77f73f4f0072332616', 1);
INSERT INTO public.review_documents VALUES ('speeches', 'f038650af4c2ab6d', 0, 'Größe', 'https://example.org/speech', 'train', 14, '3f39da2207e2a26f3a0b765fa7e85d28e463f3c681e36859645d790b3ff35d02', 'Taxes, point 0. Taxes, point 1. Taxes, point 2. Taxes, point 3. Taxes, point 4. Taxes, point 5. Taxes, point 6. Taxes, point 7. Taxes, point 8. Taxes, point 9. Taxes, point 10. Taxes, point 11. Taxes, point 12. Taxes, point 13.');
INSERT INTO public.review_passages VALUES ('speeches', 'e7f6c011776e8db7', 'f038650af4c2ab6d', 0, 'taxes', 6, 0, 5, 6, 6, 6, 6, 'accepted', 2, NULL, NULL, 0);
INSERT INTO public.review_passages VALUES ('speeches', '2c624232cdd22177', 'f038650af4c2ab6d', 0, 'taxes', 8, 0, 5, 8, 8, 8, 8, 'rejected', 2, NULL, NULL, 0);
INSERT INTO public.review_passages VALUES ('speeches', '4a44dc15364204a8', 'f038650af4c2ab6d', 0, 'taxes', 10, 0, 5, 10, 10, 10, 10, 'pending', 2, NULL, NULL, 0);
INSERT INTO public.review_passages VALUES ('speeches', '6b51d431df5d7f14', 'f038650af4c2ab6d', 0, 'taxes', 12, 0, 5, 12, 12, 12, 12, 'pending', 2, 'zoë', 'Zoë', 1798865829.169934);
INSERT INTO public.review_passages VALUES ('speeches', 'd4735e3a265e16ee', 'f038650af4c2ab6d', 0, 'taxes', 2, 0, 5, 2, 2, 1, 3, 'confirmed', 4, NULL, NULL, 0);
INSERT INTO public.review_passages VALUES ('speeches', '4b227777d4dd1fc6', 'f038650af4c2ab6d', 0, 'taxes', 4, 0, 5, 4, 4, 4, 4, 'rejected', 4, NULL, NULL, 0);
INSERT INTO public.review_reviews VALUES ('speeches', 'd4735e3a265e16ee', 'review', 'zoë', 'Zoë', 'accepted', 1, 2, 'naïve 👍', 1798865829.044728);
INSERT INTO public.review_reviews VALUES ('speeches', '4b227777d4dd1fc6', 'review', 'zoë', 'Zoë', 'accepted', 4, 4, '', 1798865829.089247);
INSERT INTO public.review_reviews VALUES ('speeches', 'e7f6c011776e8db7', 'review', 'zoë', 'Zoë', 'accepted', 6, 6, 'sure', 1798865829.114965);
INSERT INTO public.review_reviews VALUES ('speeches', '2c624232cdd22177', 'review', 'zoë', 'Zoë', 'rejected', 8, 8, '', 1798865829.1326);
INSERT INTO public.review_reviews VALUES ('speeches', '4a44dc15364204a8', 'review', 'zoë', 'Zoë', 'ignored', 10, 10, 'later', 1798865829.150144);
INSERT INTO public.review_reviews VALUES ('speeches', '6b51d431df5d7f14', 'review', 'zoë', 'Zoë', NULL, 11, 12, 'half done', 1798865829.169933);
INSERT INTO public.review_reviews VALUES ('speeches', 'd4735e3a265e16ee', 'check', 'ben', 'Ben', 'accepted', 1, 3, '', 1798865829.20984);
INSERT INTO public.review_reviews VALUES ('speeches', '4b227777d4dd1fc6', 'check', 'ben', 'Ben', 'rejected', 4, 4, 'two subjects', 1798865829.254549);
INSERT INTO public.review_schema VALUES ('0001');
INSERT INTO public.review_sentences VALUES ('speeches', 'f038650af4c2ab6d', 0, 0, 15, '', 'Taxes, point 0.');
INSERT INTO public.review_sentences VALUES ('speeches', 'f038650af4c2ab6d', 1, 16, 31, '', 'Taxes, point 1.');
INSERT INTO public.review_sentences VALUES ('speeches', 'f038650af4c2ab6d', 2, 32, 47, '', 'Taxes, point 2.');
INSERT INTO public.review_sentences VALUES ('speeches', 'f038650af4c2ab6d', 3, 48, 63, '', 'Taxes, point 3.');
INSERT INTO public.review_sentences VALUES ('speeches', 'f038650af4c2ab6d', 4, 64, 79, '', 'Taxes, point 4.');
INSERT INTO public.review_sentences VALUES ('speeches', 'f038650af4c2ab6d', 5, 80, 95, '', 'Taxes, point 5.');
INSERT INTO public.review_sentences VALUES ('speeches', 'f038650af4c2ab6d', 6, 96, 111, '', 'Taxes, point 6.');
INSERT INTO public.review_sentences VALUES ('speeches', 'f038650af4c2ab6d', 7, 112, 127, '', 'Taxes, point 7.');
INSERT INTO public.review_sentences VALUES ('speeches', 'f038650af4c2ab6d', 8, 128, 143, '', 'Taxes, point 8.');
INSERT INTO public.review_sentences VALUES ('speeches', 'f038650af4c2ab6d', 9, 144, 159, '', 'Taxes, point 9.');
INSERT INTO public.review_sentences VALUES ('speeches', 'f038650af4c2ab6d', 10, 160, 176, '', 'Taxes, point 10.');
INSERT INTO public.review_sentences VALUES ('speeches', 'f038650af4c2ab6d', 11, 177, 193, '', 'Taxes, point 11.');
INSERT INTO public.review_sentences VALUES ('speeches', 'f038650af4c2ab6d', 12, 194, 210, '', 'Taxes, point 12.');
INSERT INTO public.review_sentences VALUES ('speeches', 'f038650af4c2ab6d', 13, 211, 227, '', 'Taxes, point 13.');
INSERT INTO public.review_topics VALUES ('speeches', 'taxes', 0, '["levy"]', 'https://www.wikidata.org/wiki/Q8161', false);
INSERT INTO public.review_topics VALUES ('speeches', 'cafés', 1, '[]', NULL, true);
ALTER TABLE ONLY public.review_collections
    ADD CONSTRAINT review_collections_pkey PRIMARY KEY (name);
ALTER TABLE ONLY public.review_documents
    ADD CONSTRAINT review_documents_pkey PRIMARY KEY (collection, id);
ALTER TABLE ONLY public.review_passages
    ADD CONSTRAINT review_passages_pkey PRIMARY KEY (collection, id);
ALTER TABLE ONLY public.review_reviews
    ADD CONSTRAINT review_reviews_pkey PRIMARY KEY (collection, passage, stage, reviewer_key);
ALTER TABLE ONLY public.review_schema
    ADD CONSTRAINT review_schema_pkc PRIMARY KEY (version_num);
ALTER TABLE ONLY public.review_sentences
    ADD CONSTRAINT review_sentences_pkey PRIMARY KEY (collection, document, number);
ALTER TABLE ONLY public.review_topics
    ADD CONSTRAINT review_topics_pkey PRIMARY KEY (collection, name);
CREATE INDEX review_passages_by_document ON public.review_passages USING btree (collection, document);
CREATE INDEX review_passages_by_holder ON public.review_passages USING btree (collection, holder_key);
CREATE INDEX review_passages_in_order ON public.review_passages USING btree (collection, status, "position", root);
