-- A database as migration 0001 left it. Never change this file: every later release must open it.
BEGIN TRANSACTION;
CREATE TABLE review_collections (
	name VARCHAR(64) NOT NULL,
	created DOUBLE NOT NULL,
	topics_digest VARCHAR(64) NOT NULL,
	documents_added INTEGER NOT NULL,
	PRIMARY KEY (name)
);
INSERT INTO "review_collections" VALUES('speeches',1.79875757471889805797e+09,'88abe8788143f55d36c5b3aa0e2a8156c2a98f774d0abd26e997662a11b5797d',1);
CREATE TABLE review_documents (
	collection VARCHAR(64) NOT NULL,
	id VARCHAR(16) NOT NULL,
	position INTEGER NOT NULL,
	title TEXT NOT NULL,
	source TEXT,
	split VARCHAR(8) NOT NULL,
	sentence_count INTEGER NOT NULL,
	topics_digest VARCHAR(64) NOT NULL,
	text TEXT NOT NULL,
	PRIMARY KEY (collection, id)
);
INSERT INTO "review_documents" VALUES('speeches','c27db8efb3252c08',0,'Größe','https://example.org/speech','train',40,'88abe8788143f55d36c5b3aa0e2a8156c2a98f774d0abd26e997662a11b5797d','Taxes are point 0 of Größe. Taxes are point 1 of Größe. Taxes are point 2 of Größe. Taxes are point 3 of Größe. Taxes are point 4 of Größe. Taxes are point 5 of Größe. Taxes are point 6 of Größe. Taxes are point 7 of Größe. Taxes are point 8 of Größe. Taxes are point 9 of Größe. Taxes are point 10 of Größe. Taxes are point 11 of Größe. Taxes are point 12 of Größe. Taxes are point 13 of Größe. Taxes are point 14 of Größe. Taxes are point 15 of Größe. Taxes are point 16 of Größe. Taxes are point 17 of Größe. Taxes are point 18 of Größe. Taxes are point 19 of Größe. Taxes are point 20 of Größe. Taxes are point 21 of Größe. Taxes are point 22 of Größe. Taxes are point 23 of Größe. Taxes are point 24 of Größe. Taxes are point 25 of Größe. Taxes are point 26 of Größe. Taxes are point 27 of Größe. Taxes are point 28 of Größe. Taxes are point 29 of Größe. Taxes are point 30 of Größe. Taxes are point 31 of Größe. Taxes are point 32 of Größe. Taxes are point 33 of Größe. Taxes are point 34 of Größe. Taxes are point 35 of Größe. Taxes are point 36 of Größe. Taxes are point 37 of Größe. Taxes are point 38 of Größe. Taxes are point 39 of Größe.');
CREATE TABLE review_passages (
	collection VARCHAR(64) NOT NULL,
	id VARCHAR(16) NOT NULL,
	document VARCHAR(16) NOT NULL,
	position INTEGER NOT NULL,
	topic TEXT NOT NULL,
	root INTEGER NOT NULL,
	match_start INTEGER NOT NULL,
	match_end INTEGER NOT NULL,
	proposed_first INTEGER NOT NULL,
	proposed_last INTEGER NOT NULL,
	first INTEGER NOT NULL,
	last INTEGER NOT NULL,
	status VARCHAR(16) NOT NULL,
	revision INTEGER NOT NULL,
	holder_key TEXT,
	holder TEXT,
	held_until DOUBLE NOT NULL,
	PRIMARY KEY (collection, id)
);
INSERT INTO "review_passages" VALUES('speeches','e8bc90aa893c51a2','c27db8efb3252c08',0,'taxes',10,0,5,9,11,8,12,'confirmed',4,NULL,NULL,0.0);
INSERT INTO "review_passages" VALUES('speeches','754a5350a261a7d9','c27db8efb3252c08',0,'taxes',30,0,5,29,31,29,31,'pending',2,NULL,NULL,0.0);
CREATE TABLE review_reviews (
	collection VARCHAR(64) NOT NULL,
	passage VARCHAR(16) NOT NULL,
	stage VARCHAR(8) NOT NULL,
	reviewer_key TEXT NOT NULL,
	reviewer TEXT NOT NULL,
	verdict VARCHAR(16),
	first INTEGER NOT NULL,
	last INTEGER NOT NULL,
	note TEXT NOT NULL,
	time DOUBLE NOT NULL,
	PRIMARY KEY (collection, passage, stage, reviewer_key)
);
INSERT INTO "review_reviews" VALUES('speeches','e8bc90aa893c51a2','review','zoë','Zoë','accepted',8,11,'naïve 👍',1.79875757492157363893e+09);
INSERT INTO "review_reviews" VALUES('speeches','754a5350a261a7d9','review','zoë','Zoë','ignored',29,31,'',1.79875757502001070971e+09);
INSERT INTO "review_reviews" VALUES('speeches','e8bc90aa893c51a2','check','ben','Ben','accepted',8,12,'',1.79875757509980344767e+09);
CREATE TABLE review_schema (
	version_num VARCHAR(32) NOT NULL,
	CONSTRAINT review_schema_pkc PRIMARY KEY (version_num)
);
INSERT INTO "review_schema" VALUES('0001');
CREATE TABLE review_sentences (
	collection VARCHAR(64) NOT NULL,
	document VARCHAR(16) NOT NULL,
	number INTEGER NOT NULL,
	start INTEGER NOT NULL,
	"end" INTEGER NOT NULL,
	"before" TEXT NOT NULL,
	text TEXT NOT NULL,
	PRIMARY KEY (collection, document, number)
);
INSERT INTO "review_sentences" VALUES('speeches','c27db8efb3252c08',0,0,27,'','Taxes are point 0 of Größe.');
INSERT INTO "review_sentences" VALUES('speeches','c27db8efb3252c08',1,28,55,'','Taxes are point 1 of Größe.');
INSERT INTO "review_sentences" VALUES('speeches','c27db8efb3252c08',2,56,83,'','Taxes are point 2 of Größe.');
INSERT INTO "review_sentences" VALUES('speeches','c27db8efb3252c08',3,84,111,'','Taxes are point 3 of Größe.');
INSERT INTO "review_sentences" VALUES('speeches','c27db8efb3252c08',4,112,139,'','Taxes are point 4 of Größe.');
INSERT INTO "review_sentences" VALUES('speeches','c27db8efb3252c08',5,140,167,'','Taxes are point 5 of Größe.');
INSERT INTO "review_sentences" VALUES('speeches','c27db8efb3252c08',6,168,195,'','Taxes are point 6 of Größe.');
INSERT INTO "review_sentences" VALUES('speeches','c27db8efb3252c08',7,196,223,'','Taxes are point 7 of Größe.');
INSERT INTO "review_sentences" VALUES('speeches','c27db8efb3252c08',8,224,251,'','Taxes are point 8 of Größe.');
INSERT INTO "review_sentences" VALUES('speeches','c27db8efb3252c08',9,252,279,'','Taxes are point 9 of Größe.');
INSERT INTO "review_sentences" VALUES('speeches','c27db8efb3252c08',10,280,308,'','Taxes are point 10 of Größe.');
INSERT INTO "review_sentences" VALUES('speeches','c27db8efb3252c08',11,309,337,'','Taxes are point 11 of Größe.');
INSERT INTO "review_sentences" VALUES('speeches','c27db8efb3252c08',12,338,366,'','Taxes are point 12 of Größe.');
INSERT INTO "review_sentences" VALUES('speeches','c27db8efb3252c08',13,367,395,'','Taxes are point 13 of Größe.');
INSERT INTO "review_sentences" VALUES('speeches','c27db8efb3252c08',14,396,424,'','Taxes are point 14 of Größe.');
INSERT INTO "review_sentences" VALUES('speeches','c27db8efb3252c08',15,425,453,'','Taxes are point 15 of Größe.');
INSERT INTO "review_sentences" VALUES('speeches','c27db8efb3252c08',16,454,482,'','Taxes are point 16 of Größe.');
INSERT INTO "review_sentences" VALUES('speeches','c27db8efb3252c08',17,483,511,'','Taxes are point 17 of Größe.');
INSERT INTO "review_sentences" VALUES('speeches','c27db8efb3252c08',18,512,540,'','Taxes are point 18 of Größe.');
INSERT INTO "review_sentences" VALUES('speeches','c27db8efb3252c08',19,541,569,'','Taxes are point 19 of Größe.');
INSERT INTO "review_sentences" VALUES('speeches','c27db8efb3252c08',20,570,598,'','Taxes are point 20 of Größe.');
INSERT INTO "review_sentences" VALUES('speeches','c27db8efb3252c08',21,599,627,'','Taxes are point 21 of Größe.');
INSERT INTO "review_sentences" VALUES('speeches','c27db8efb3252c08',22,628,656,'','Taxes are point 22 of Größe.');
INSERT INTO "review_sentences" VALUES('speeches','c27db8efb3252c08',23,657,685,'','Taxes are point 23 of Größe.');
INSERT INTO "review_sentences" VALUES('speeches','c27db8efb3252c08',24,686,714,'','Taxes are point 24 of Größe.');
INSERT INTO "review_sentences" VALUES('speeches','c27db8efb3252c08',25,715,743,'','Taxes are point 25 of Größe.');
INSERT INTO "review_sentences" VALUES('speeches','c27db8efb3252c08',26,744,772,'','Taxes are point 26 of Größe.');
INSERT INTO "review_sentences" VALUES('speeches','c27db8efb3252c08',27,773,801,'','Taxes are point 27 of Größe.');
INSERT INTO "review_sentences" VALUES('speeches','c27db8efb3252c08',28,802,830,'','Taxes are point 28 of Größe.');
INSERT INTO "review_sentences" VALUES('speeches','c27db8efb3252c08',29,831,859,'','Taxes are point 29 of Größe.');
INSERT INTO "review_sentences" VALUES('speeches','c27db8efb3252c08',30,860,888,'','Taxes are point 30 of Größe.');
INSERT INTO "review_sentences" VALUES('speeches','c27db8efb3252c08',31,889,917,'','Taxes are point 31 of Größe.');
INSERT INTO "review_sentences" VALUES('speeches','c27db8efb3252c08',32,918,946,'','Taxes are point 32 of Größe.');
INSERT INTO "review_sentences" VALUES('speeches','c27db8efb3252c08',33,947,975,'','Taxes are point 33 of Größe.');
INSERT INTO "review_sentences" VALUES('speeches','c27db8efb3252c08',34,976,1004,'','Taxes are point 34 of Größe.');
INSERT INTO "review_sentences" VALUES('speeches','c27db8efb3252c08',35,1005,1033,'','Taxes are point 35 of Größe.');
INSERT INTO "review_sentences" VALUES('speeches','c27db8efb3252c08',36,1034,1062,'','Taxes are point 36 of Größe.');
INSERT INTO "review_sentences" VALUES('speeches','c27db8efb3252c08',37,1063,1091,'','Taxes are point 37 of Größe.');
INSERT INTO "review_sentences" VALUES('speeches','c27db8efb3252c08',38,1092,1120,'','Taxes are point 38 of Größe.');
INSERT INTO "review_sentences" VALUES('speeches','c27db8efb3252c08',39,1121,1149,'','Taxes are point 39 of Größe.');
CREATE TABLE review_topics (
	collection VARCHAR(64) NOT NULL,
	name TEXT NOT NULL,
	position INTEGER NOT NULL,
	aliases JSON NOT NULL,
	wikidata TEXT,
	dropped BOOLEAN NOT NULL,
	PRIMARY KEY (collection, name)
);
INSERT INTO "review_topics" VALUES('speeches','taxes',0,'[]','https://www.wikidata.org/wiki/Q8161',0);
CREATE INDEX review_passages_in_order ON review_passages (collection, status, position, root);
CREATE INDEX review_passages_by_holder ON review_passages (collection, holder_key);
CREATE INDEX review_passages_by_document ON review_passages (collection, document);
COMMIT;
