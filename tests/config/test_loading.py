import pytest

from mien.config.loading import load_settings
from mien.signals import MienError


def settings_from(folder, text, flags=None):
    file = folder / "mien.toml"
    file.write_text(text, encoding="utf-8")
    return load_settings(file, flags)


def test_flags_override_the_file_which_overrides_the_defaults(tmp_path):
    text = 'version = 1\nlanguage = "zh"\n[arm]\ndevice = "sim"\n[console]\nport = 9000'

    settings = settings_from(tmp_path, text, {"console.port": 0, "arm.device": None})

    assert (settings.language, settings.arm.device, settings.console.port) == ("zh", "sim", 0)


@pytest.mark.parametrize("table", ["camera", "hearing", "voice"])
def test_a_device_s_index_needs_no_quotes(table, tmp_path):
    assert getattr(settings_from(tmp_path, f"[{table}]\ndevice = 2"), table).device == "2"
    with pytest.raises(MienError, match=f"line 2: {table}.device"):
        settings_from(tmp_path, f"[{table}]\ndevice = true")


def test_a_file_beside_the_settings_is_found_from_any_folder_and_a_name_stays_a_name(tmp_path):
    (tmp_path / "own.onnx").touch()
    (tmp_path / "cubism").mkdir()
    text = 'soul = "tutor"\n[voice]\nname = "own.onnx"\n[avatar]\nlive2d_runtime = "cubism"'

    settings = settings_from(tmp_path, text)

    assert settings.voice.name == str(tmp_path / "own.onnx")
    assert settings.avatar.live2d_runtime == str(tmp_path / "cubism")
    assert settings.soul == "tutor"


@pytest.mark.parametrize(
    "text, message",
    [
        ("\n[console]\nprot = 1", "line 3: .*no setting console.prot; the nearest is console.port"),
        ('[console]\nport = "high"', "line 2: console.port: .*integer"),
        ("[console", "not valid TOML.*"),
        ("version = 99", "version"),
    ],
)
def test_a_mistake_is_named_with_its_place(text, message, tmp_path):
    with pytest.raises(MienError, match=f"mien.toml.*{message}"):
        settings_from(tmp_path, text)


@pytest.mark.parametrize(
    "line",
    [
        r'soul = "C:\Users\me\SOUL.md"',
        r'soul = "C:\temp\new.md"',
        r'soul = "personas\new.md"',
        r'soul = "personas\SOUL.md"',
        r'arm.device = "\\.\COM10"',
    ],
)
def test_a_windows_path_in_double_quotes_is_never_misread_and_the_cure_is_named(line, tmp_path):
    with pytest.raises(MienError, match=r"mien\.toml.*single quotes"):
        settings_from(tmp_path, line)


@pytest.mark.parametrize("text", [r"soul = 'C:\temp\new.md'", r'soul = "C:\\temp\\new.md" # not = "C:\temp"'])
def test_a_windows_path_that_is_rightly_written_is_kept(text, tmp_path):
    assert settings_from(tmp_path, text).soul == r"C:\temp\new.md"
