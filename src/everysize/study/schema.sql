CREATE TABLE study (invitation TEXT NOT NULL);
CREATE TABLE posters (
  id INTEGER PRIMARY KEY, ad TEXT NOT NULL, size TEXT NOT NULL, method TEXT NOT NULL,
  width INTEGER NOT NULL, height INTEGER NOT NULL, format TEXT NOT NULL
);
CREATE TABLE images (poster INTEGER PRIMARY KEY REFERENCES posters, data BLOB NOT NULL);
CREATE TABLE pairs (
  id INTEGER PRIMARY KEY, one INTEGER NOT NULL REFERENCES posters,
  other INTEGER NOT NULL REFERENCES posters, shown INTEGER NOT NULL DEFAULT 0
);
CREATE TABLE participants (id INTEGER PRIMARY KEY, key TEXT NOT NULL UNIQUE);
CREATE TABLE trials (
  key TEXT PRIMARY KEY, participant INTEGER NOT NULL REFERENCES participants,
  pair INTEGER NOT NULL REFERENCES pairs,
  on_left INTEGER NOT NULL REFERENCES posters, on_right INTEGER NOT NULL REFERENCES posters,
  choice TEXT CHECK (choice IN ('left', 'right')), voted_at TEXT,
  UNIQUE (participant, pair)
);
CREATE VIEW votes AS
SELECT participant, winner.ad, winner.size, winner.method AS winner, loser.method AS loser,
  choice AS side, voted_at
FROM trials
JOIN posters AS winner ON winner.id = iif(choice = 'left', on_left, on_right)
JOIN posters AS loser ON loser.id = iif(choice = 'left', on_right, on_left)
WHERE choice IS NOT NULL;
