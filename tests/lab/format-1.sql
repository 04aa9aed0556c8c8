-- A results.db as format 1 laid it out. Files like it must keep opening, so this is never regenerated.
PRAGMA application_id = 1131769932;
PRAGMA user_version = 1;
PRAGMA foreign_keys=OFF;
BEGIN TRANSACTION;
CREATE TABLE sweep (name TEXT NOT NULL, spec TEXT NOT NULL, seed INTEGER NOT NULL,
  invocations INTEGER NOT NULL);
INSERT INTO sweep VALUES('spec.yaml',replace('workloads: paused\ninvocations: 2\nheap: 64m\naxes: {gc: generational}\n','\n',char(10)),1,2);
CREATE TABLE axes (id INTEGER PRIMARY KEY, name TEXT NOT NULL);
INSERT INTO axes VALUES(0,'gc');
INSERT INTO axes VALUES(1,'dispatch');
INSERT INTO axes VALUES(2,'safepoint');
INSERT INTO axes VALUES(3,'translation');
CREATE TABLE workloads (id INTEGER PRIMARY KEY, name TEXT NOT NULL);
INSERT INTO workloads VALUES(0,'paused');
CREATE TABLE configurations (id INTEGER PRIMARY KEY, vm TEXT NOT NULL, label TEXT NOT NULL,
  heap TEXT NOT NULL, is_reference INTEGER NOT NULL);
INSERT INTO configurations VALUES(0,'cupper','cupper','64m',1);
CREATE TABLE levels (configuration INTEGER NOT NULL, axis INTEGER NOT NULL, value TEXT NOT NULL,
  PRIMARY KEY (configuration, axis));
INSERT INTO levels VALUES(0,0,'generational');
INSERT INTO levels VALUES(0,1,'direct-threaded');
INSERT INTO levels VALUES(0,2,'thread-flag');
INSERT INTO levels VALUES(0,3,'fold');
CREATE TABLE points (id INTEGER PRIMARY KEY, identity TEXT NOT NULL UNIQUE,
  workload INTEGER NOT NULL, configuration INTEGER NOT NULL, heap_bytes INTEGER);
INSERT INTO points VALUES(0,'3078356c3b0b8846e7fe03eb490e1eef4e46fb6fcd9257b6150d4b7ff9471e9f',0,0,67108864);
CREATE TABLE facts (section TEXT NOT NULL, name TEXT NOT NULL, value TEXT NOT NULL);
CREATE TABLE minimum_heaps (workload TEXT NOT NULL, gc TEXT NOT NULL, bytes INTEGER NOT NULL,
  is_exact INTEGER NOT NULL);
CREATE TABLE measurements (identity TEXT NOT NULL, invocation INTEGER NOT NULL,
  is_timed INTEGER NOT NULL, machine TEXT NOT NULL, load REAL, timeout_s REAL NOT NULL,
  ended_at TEXT NOT NULL DEFAULT (strftime('%Y-%m-%dT%H:%M:%fZ')),
  outcome TEXT NOT NULL, detail TEXT NOT NULL,
  wall_ms NUMERIC,
  cpu_ms NUMERIC,
  peak_rss_bytes NUMERIC,
  gc_pause_ms NUMERIC,
  gc_collections NUMERIC,
  allocated_bytes NUMERIC,
  safepoints NUMERIC,
  time_to_safepoint_p99_us NUMERIC,
  PRIMARY KEY (identity, invocation));
INSERT INTO measurements VALUES('3078356c3b0b8846e7fe03eb490e1eef4e46fb6fcd9257b6150d4b7ff9471e9f',1,1,'a machine',5.86376953125,600.0,'2027-01-02T19:47:00.140Z','ok','',110,2.6730000000000000426,3248128,37,NULL,NULL,0,NULL);
INSERT INTO measurements VALUES('3078356c3b0b8846e7fe03eb490e1eef4e46fb6fcd9257b6150d4b7ff9471e9f',2,1,'a machine',5.86376953125,600.0,'2027-01-02T19:47:00.168Z','ok','',120,2.6169999999999999928,3158016,37,NULL,NULL,0,NULL);
CREATE TABLE transcripts (identity TEXT NOT NULL, invocation INTEGER NOT NULL,
  command TEXT NOT NULL, directory TEXT NOT NULL, stdout TEXT NOT NULL, stderr TEXT NOT NULL,
  stats TEXT, PRIMARY KEY (identity, invocation));
INSERT INTO transcripts VALUES('3078356c3b0b8846e7fe03eb490e1eef4e46fb6fcd9257b6150d4b7ff9471e9f',1,'cupper','/','','','{"wall_ms":100,"gc":{"pauses":[{"start_ms":10,"pause_ms":10,"phases_ms":{"trace":9}},{"start_ms":25,"pause_ms":5,"phases_ms":{"trace":3}}]}}');
INSERT INTO transcripts VALUES('3078356c3b0b8846e7fe03eb490e1eef4e46fb6fcd9257b6150d4b7ff9471e9f',2,'cupper','/','','','{"wall_ms":100,"gc":{"pauses":[{"start_ms":10,"pause_ms":10,"phases_ms":{"trace":9}},{"start_ms":25,"pause_ms":5,"phases_ms":{"trace":3}}]}}');
CREATE TABLE expected_outputs (identity TEXT PRIMARY KEY, stdout BLOB NOT NULL);
CREATE VIEW runs AS SELECT w.name AS workload, c.vm,
  (SELECT value FROM levels WHERE configuration = c.id AND axis = 0) AS gc,
  (SELECT value FROM levels WHERE configuration = c.id AND axis = 1) AS dispatch,
  (SELECT value FROM levels WHERE configuration = c.id AND axis = 2) AS safepoint,
  (SELECT value FROM levels WHERE configuration = c.id AND axis = 3) AS translation, c.heap, p.heap_bytes,
  m.invocation, m.outcome, m.wall_ms, m.cpu_ms, m.peak_rss_bytes, m.gc_pause_ms, m.gc_collections, m.allocated_bytes, m.safepoints, m.time_to_safepoint_p99_us, m.detail, m.machine, m.load, m.ended_at, m.identity, p.id AS point
FROM points p JOIN measurements m USING (identity) JOIN workloads w ON w.id = p.workload
  JOIN configurations c ON c.id = p.configuration
WHERE m.invocation <= (SELECT invocations FROM sweep);
COMMIT;
