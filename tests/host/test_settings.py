import re
from pathlib import Path

import platformdirs
import pytest

from host import settings
from host.exits import Exit

ROOT = Path(__file__).parents[2]
pytestmark = pytest.mark.usefixtures("moirai")


def test_a_flag_beats_the_environment_which_beats_the_file(monkeypatch):
    Path(".env").write_text("MOIRAI_SHARD_COUNT=2\nOTHER=1\n")
    assert settings.load(shard_count=None).shard_count == 2
    monkeypatch.setenv("MOIRAI_SHARD_COUNT", "3")
    assert settings.load().shard_count == 3
    assert settings.load(shard_count="4").shard_count == 4


def test_the_default_folder_is_the_systems(monkeypatch):
    monkeypatch.delenv("MOIRAI_DATA_DIR")
    assert settings.load().data_dir == platformdirs.user_data_path("moirai", appauthor=False)


def test_a_file_saved_on_windows_is_read():
    Path(".env").write_bytes(b'\xef\xbb\xbfDISCORD_TOKEN = "a.b.c"\r\nMOIRAI_LOG_LEVEL=debug\r\n')
    loaded = settings.load()
    assert (loaded.required_token(), loaded.log_level) == ("a.b.c", "DEBUG")
    assert "a.b.c" not in repr(loaded)


def test_a_file_in_another_encoding_is_named(moirai):
    Path(".env").write_text("MOIRAI_LOG_LEVEL=debug", encoding="utf-16")
    ran = moirai("doctor")
    assert (ran.code, ran.err) == (Exit.SETTINGS, ".env can't be read. It must be UTF-8 text.\n")


@pytest.mark.parametrize(("ids", "read"), [("1", (1,)), ("2, 0,2", (0, 2)), (None, (0, 1, 2))])
def test_shard_ids(ids, read):
    assert settings.load(shard_count="3", shard_ids=ids).shards.ids == read


@pytest.mark.parametrize(
    ("name", "value", "advice"),
    [
        ("MOIRAI_SHARD_COUNT", "0", "MOIRAI_SHARD_COUNT"),
        ("MOIRAI_SHARD_IDS", "2", "from 0 to 1"),
        ("MOIRAI_SHARD_IDS", "pasted-secret", "MOIRAI_SHARD_IDS"),
        ("MOIRAI_BACKUPS_KEPT", "0", "MOIRAI_BACKUPS_KEPT"),
        ("MOIRAI_LOG_LEVEL", "pasted-secret", "'DEBUG'"),
        ("MOIRAI_DATA_DIR", "~nobody-by-this-name/data", "MOIRAI_DATA_DIR"),
    ],
)
def test_a_bad_setting_is_named_but_not_quoted(moirai, monkeypatch, name, value, advice):
    monkeypatch.setenv("MOIRAI_SHARD_COUNT", "2")
    monkeypatch.setenv(name, value)
    ran = moirai("run")
    assert ran.code == Exit.SETTINGS
    assert advice in ran.err
    assert "secret" not in ran.err.lower()


def test_shard_ids_need_a_count(moirai):
    ran = moirai("--shard-ids", "0")
    assert ran.code == Exit.SETTINGS
    assert "need a shard count" in ran.err


@pytest.mark.parametrize("page", [".env.example", "docs/hosting.md"])
def test_every_setting_is_documented(page):
    names = {
        field.validation_alias or f"MOIRAI_{name.upper()}"
        for name, field in settings.Settings.model_fields.items()
    }
    text = (ROOT / page).read_text(encoding="utf-8")
    assert set(re.findall(r"\b(?:MOIRAI|DISCORD)_[A-Z_]+", text)) == names


def test_every_exit_code_is_documented():
    text = (ROOT / "docs/hosting.md").read_text(encoding="utf-8")
    rows = re.findall(r"^\| (\d+) \| `([A-Z_]+)` \|", text, re.MULTILINE)
    assert rows == [(str(code.value), code.name) for code in Exit]
