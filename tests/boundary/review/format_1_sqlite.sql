-- Written by cotext's first release, and dumped from SQLite. Never change this file: every later release must open it.
BEGIN TRANSACTION;
CREATE TABLE review_collections (
	name VARCHAR(64) NOT NULL,
	created DOUBLE NOT NULL,
	topics_digest VARCHAR(64) NOT NULL,
	documents_added INTEGER NOT NULL,
	PRIMARY KEY (name)
);
INSERT INTO "review_collections" VALUES('speeches',1.79886582619273042681e+09,'96c08bcaa0110b4d49acc8c9eb89760c6df77a5e1fe3be77f73f4f0072332616',1);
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
INSERT INTO "review_documents" VALUES('speeches','f038650af4c2ab6d',0,'Größe','https://example.org/speech','train',14,'3f39da2207e2a26f3a0b765fa7e85d28e463f3c681e36859645d790b3ff35d02','Taxes, point 0. Taxes, point 1. Taxes, point 2. Taxes, point 3. Taxes, point 4. Taxes, point 5. Taxes, point 6. Taxes, point 7. Taxes, point 8. Taxes, point 9. Taxes, point 10. Taxes, point 11. Taxes, point 12. Taxes, point 13.');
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
INSERT INTO "review_passages" VALUES('speeches','d4735e3a265e16ee','f038650af4c2ab6d',0,'taxes',2,0,5,2,2,1,3,'confirmed',4,NULL,NULL,0.0);
INSERT INTO "review_passages" VALUES('speeches','4b227777d4dd1fc6','f038650af4c2ab6d',0,'taxes',4,0,5,4,4,4,4,'rejected',4,NULL,NULL,0.0);
INSERT INTO "review_passages" VALUES('speeches','e7f6c011776e8db7','f038650af4c2ab6d',0,'taxes',6,0,5,6,6,6,6,'accepted',2,NULL,NULL,0.0);
INSERT INTO "review_passages" VALUES('speeches','2c624232cdd22177','f038650af4c2ab6d',0,'taxes',8,0,5,8,8,8,8,'rejected',2,NULL,NULL,0.0);
INSERT INTO "review_passages" VALUES('speeches','4a44dc15364204a8','f038650af4c2ab6d',0,'taxes',10,0,5,10,10,10,10,'pending',2,NULL,NULL,0.0);
INSERT INTO "review_passages" VALUES('speeches','6b51d431df5d7f14','f038650af4c2ab6d',0,'taxes',12,0,5,12,12,12,12,'pending',2,'zoë','Zoë',1.79886582666905498503e+09);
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
INSERT INTO "review_reviews" VALUES('speeches','d4735e3a265e16ee','review','zoë','Zoë','accepted',1,2,'naïve 👍',1.79886582636915159224e+09);
INSERT INTO "review_reviews" VALUES('speeches','4b227777d4dd1fc6','review','zoë','Zoë','accepted',4,4,'',1.79886582643313693995e+09);
INSERT INTO "review_reviews" VALUES('speeches','e7f6c011776e8db7','review','zoë','Zoë','accepted',6,6,'sure',1.79886582647346019749e+09);
INSERT INTO "review_reviews" VALUES('speeches','2c624232cdd22177','review','zoë','Zoë','rejected',8,8,'',1.79886582654517459874e+09);
INSERT INTO "review_reviews" VALUES('speeches','4a44dc15364204a8','review','zoë','Zoë','ignored',10,10,'later',1.79886582661305761336e+09);
INSERT INTO "review_reviews" VALUES('speeches','6b51d431df5d7f14','review','zoë','Zoë',NULL,11,12,'half done',1.79886582666905403137e+09);
INSERT INTO "review_reviews" VALUES('speeches','d4735e3a265e16ee','check','ben','Ben','accepted',1,3,'',1.79886582673308444025e+09);
INSERT INTO "review_reviews" VALUES('speeches','4b227777d4dd1fc6','check','ben','Ben','rejected',4,4,'two subjects',1.79886582680099892618e+09);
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
INSERT INTO "review_sentences" VALUES('speeches','f038650af4c2ab6d',0,0,15,'','Taxes, point 0.');
INSERT INTO "review_sentences" VALUES('speeches','f038650af4c2ab6d',1,16,31,'','Taxes, point 1.');
INSERT INTO "review_sentences" VALUES('speeches','f038650af4c2ab6d',2,32,47,'','Taxes, point 2.');
INSERT INTO "review_sentences" VALUES('speeches','f038650af4c2ab6d',3,48,63,'','Taxes, point 3.');
INSERT INTO "review_sentences" VALUES('speeches','f038650af4c2ab6d',4,64,79,'','Taxes, point 4.');
INSERT INTO "review_sentences" VALUES('speeches','f038650af4c2ab6d',5,80,95,'','Taxes, point 5.');
INSERT INTO "review_sentences" VALUES('speeches','f038650af4c2ab6d',6,96,111,'','Taxes, point 6.');
INSERT INTO "review_sentences" VALUES('speeches','f038650af4c2ab6d',7,112,127,'','Taxes, point 7.');
INSERT INTO "review_sentences" VALUES('speeches','f038650af4c2ab6d',8,128,143,'','Taxes, point 8.');
INSERT INTO "review_sentences" VALUES('speeches','f038650af4c2ab6d',9,144,159,'','Taxes, point 9.');
INSERT INTO "review_sentences" VALUES('speeches','f038650af4c2ab6d',10,160,176,'','Taxes, point 10.');
INSERT INTO "review_sentences" VALUES('speeches','f038650af4c2ab6d',11,177,193,'','Taxes, point 11.');
INSERT INTO "review_sentences" VALUES('speeches','f038650af4c2ab6d',12,194,210,'','Taxes, point 12.');
INSERT INTO "review_sentences" VALUES('speeches','f038650af4c2ab6d',13,211,227,'','Taxes, point 13.');
CREATE TABLE review_topics (
	collection VARCHAR(64) NOT NULL,
	name TEXT NOT NULL,
	position INTEGER NOT NULL,
	aliases JSON NOT NULL,
	wikidata TEXT,
	dropped BOOLEAN NOT NULL,
	PRIMARY KEY (collection, name)
);
INSERT INTO "review_topics" VALUES('speeches','taxes',0,'["levy"]','https://www.wikidata.org/wiki/Q8161',0);
INSERT INTO "review_topics" VALUES('speeches','cafés',1,'[]',NULL,1);
CREATE INDEX review_passages_by_document ON review_passages (collection, document);
CREATE INDEX review_passages_in_order ON review_passages (collection, status, position, root);
CREATE INDEX review_passages_by_holder ON review_passages (collection, holder_key);
COMMIT;
