-- Discord's ids are stored as integers. Server 0 stands for direct messages. JSON columns hold the rules' structs.

CREATE TABLE servers (
    id INTEGER PRIMARY KEY,
    settings TEXT NOT NULL DEFAULT '{}',
    left_at INTEGER
) STRICT;

-- Characters, and the server's own monsters, which have no owner.
-- While `encounter` is set, that encounter's scene holds the character and `sheet` is out of date.
CREATE TABLE sheets (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    server INTEGER NOT NULL,
    owner INTEGER,
    key TEXT NOT NULL,
    name TEXT NOT NULL,
    sheet TEXT NOT NULL,
    encounter INTEGER,
    chosen INTEGER NOT NULL DEFAULT 0
) STRICT;
CREATE UNIQUE INDEX characters_by_name ON sheets (server, key) WHERE owner IS NOT NULL;
CREATE UNIQUE INDEX monsters_by_name ON sheets (server, key) WHERE owner IS NULL;
CREATE INDEX sheets_by_owner ON sheets (owner, server, chosen);

CREATE TABLE encounters (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    server INTEGER NOT NULL,
    channel INTEGER NOT NULL,
    dm INTEGER NOT NULL,
    running INTEGER NOT NULL DEFAULT 1,
    tracker INTEGER,
    told TEXT NOT NULL DEFAULT '',
    scene TEXT NOT NULL
) STRICT;
CREATE INDEX encounters_by_channel ON encounters (channel, id);
CREATE INDEX encounters_by_server ON encounters (server);

CREATE TABLE log (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    server INTEGER NOT NULL,
    channel INTEGER NOT NULL,
    number INTEGER NOT NULL,
    encounter INTEGER,
    round INTEGER,
    user INTEGER NOT NULL,
    user_name TEXT NOT NULL,
    at INTEGER NOT NULL,
    kind TEXT NOT NULL,
    public INTEGER NOT NULL,
    author_sees_all INTEGER NOT NULL,
    undone_by INTEGER,
    events TEXT NOT NULL,
    footprint TEXT NOT NULL
) STRICT;
CREATE UNIQUE INDEX log_by_channel ON log (channel, number);

-- Owner 0 is the whole server. A personal macro has server 0, and works everywhere.
CREATE TABLE macros (
    server INTEGER NOT NULL,
    owner INTEGER NOT NULL,
    key TEXT NOT NULL,
    name TEXT NOT NULL,
    dice TEXT NOT NULL,
    PRIMARY KEY (server, owner, key)
) STRICT, WITHOUT ROWID;

-- What a button, menu or form needs in order to carry on. `key` finds one without its id.
CREATE TABLE prompts (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    server INTEGER NOT NULL,
    channel INTEGER NOT NULL,
    user INTEGER NOT NULL,
    at INTEGER NOT NULL,
    kind TEXT NOT NULL,
    key TEXT UNIQUE,
    payload TEXT NOT NULL
) STRICT;

-- Interactions that changed something, so that one delivered twice is done once.
CREATE TABLE interactions (id INTEGER PRIMARY KEY) STRICT;

-- Where each user has left data, so that finding a user's or a server's needs no scan of the log. An index on the log
-- would cost a write for every entry; this costs one for a user's first in a channel. Channel 0 stands for a sheet.
CREATE TABLE traces (
    user INTEGER NOT NULL,
    server INTEGER NOT NULL,
    channel INTEGER NOT NULL,
    PRIMARY KEY (user, server, channel)
) STRICT, WITHOUT ROWID;
CREATE INDEX traces_by_server ON traces (server, channel);
CREATE TRIGGER trace_entry AFTER INSERT ON log BEGIN
    INSERT INTO traces VALUES (NEW.user, NEW.server, NEW.channel) ON CONFLICT DO NOTHING;
END;
CREATE TRIGGER trace_sheet AFTER INSERT ON sheets BEGIN
    INSERT INTO traces VALUES (coalesce(NEW.owner, 0), NEW.server, 0) ON CONFLICT DO NOTHING;
END;
CREATE TRIGGER trace_new_owner AFTER UPDATE OF owner ON sheets WHEN NEW.owner != OLD.owner BEGIN
    INSERT INTO traces VALUES (NEW.owner, NEW.server, 0) ON CONFLICT DO NOTHING;
END;
CREATE TRIGGER trace_handover AFTER UPDATE OF dm ON encounters WHEN NEW.dm != OLD.dm BEGIN
    INSERT INTO traces VALUES (NEW.dm, NEW.server, NEW.channel) ON CONFLICT DO NOTHING;
END;

CREATE TABLE notes (name TEXT PRIMARY KEY, value TEXT NOT NULL) STRICT, WITHOUT ROWID;
