import re
from dataclasses import asdict
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cogs.host import config
from cogs.host.config import SetupError, parse, read_env_file

EXAMPLE = Path(__file__).parents[2] / ".env.example"
NAMES = sorted(set(re.findall(r'(?:text|number)\("([A-Z_]+)"', Path(config.__file__).read_text(encoding="utf-8"))))


def test_the_example_has_every_setting_at_its_default():
    assert sorted(re.findall(r"(?m)^([A-Z_]+)=", EXAMPLE.read_text())) == NAMES
    assert asdict(parse(read_env_file(EXAMPLE))) == asdict(parse({}))


def test_every_setting_is_read():
    found = parse(
        {
            "DISCORD_TOKEN": " Bot a.b.c ",
            "DATABASE_PATH": "~/fights.db",
            "BACKUP_DIR": "copies",
            "BACKUPS_KEPT": "3",
            "DELETE_AFTER_DAYS": "10",
            "COMMANDS_PER_MINUTE": "0",
            "LOG_LEVEL": "debug",
            "SHARD_COUNT": "8",
            "SHARD_IDS": "7",
        }
    )
    assert (found.token, found.database, found.backups) == ("a.b.c", Path.home() / "fights.db", Path("copies"))
    assert (found.backups_kept, found.days_after_leaving, found.commands_per_minute) == (3, 10, 0)
    assert (found.log_level, found.shard_count, found.shard_ids) == ("DEBUG", 8, (7,))
    assert "a.b.c" not in repr(found)


@pytest.mark.parametrize("typed", ["0,1,2", "0-2", "2 1 0", "[0, 1, 2]", "0 - 1, 2,", "0,0-2"])
def test_shards_as_people_write_them(typed):
    assert parse({"SHARD_COUNT": "4", "SHARD_IDS": typed}).shard_ids == (0, 1, 2)


@pytest.mark.parametrize(
    ("values", "says"),
    [
        ({"COMMANDS_PER_MINUTE": "lots"}, "COMMANDS_PER_MINUTE must be a whole number"),
        ({"BACKUPS_KEPT": "-1"}, "BACKUPS_KEPT must be a whole number"),
        ({"DELETE_AFTER_DAYS": "0"}, "from 1 to"),
        ({"LOG_LEVEL": "loud"}, "LOG_LEVEL must be one of"),
        ({"SHARD_COUNT": "0"}, "SHARD_COUNT must be"),
        ({"SHARD_IDS": "0"}, "SHARD_IDS needs SHARD_COUNT"),
        ({"SHARD_COUNT": "2", "SHARD_IDS": "1,2"}, "from 0 to 1"),
        ({"SHARD_COUNT": "4", "SHARD_IDS": "3-1"}, "from 0 to 3"),
        ({"SHARD_COUNT": "4", "SHARD_IDS": "0-999999999"}, "from 0 to 3"),
    ],
)
def test_a_bad_setting_is_named(values, says):
    with pytest.raises(SetupError, match=says):
        parse(values)


@settings(derandomize=True, max_examples=200, deadline=None)
@given(st.dictionaries(st.sampled_from(NAMES), st.text("0123456789-,[] x٣²", max_size=8)))
def test_any_settings_are_refused_or_make_sense(values):
    try:
        found = parse(values)
    except SetupError as error:
        assert any(name in str(error) for name in values)
    else:
        assert all(0 <= each < found.shard_count for each in found.shard_ids) and found.days_after_leaving > 0


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("quote", ["", '"', "'"])
def test_a_file_as_windows_saves_it(tmp_path, encoding, quote):
    text = f"DISCORD_TOKEN = {quote}a.b.c{quote}\r\nexport DATABASE_PATH={quote}C:\\bot\\riposte.db{quote} # Here\r\n"
    (tmp_path / ".env").write_bytes(text.encode(encoding))
    assert read_env_file(tmp_path / ".env") == {"DISCORD_TOKEN": "a.b.c", "DATABASE_PATH": "C:\\bot\\riposte.db"}


def test_the_environment_wins_over_the_file_unless_it_is_empty(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / ".env").write_text("DISCORD_TOKEN=from.file\nBACKUPS_KEPT=2\n")
    monkeypatch.setenv("DISCORD_TOKEN", "")
    monkeypatch.setenv("BACKUPS_KEPT", "3")
    assert (config.load().token, config.load().backups_kept) == ("from.file", 3)
