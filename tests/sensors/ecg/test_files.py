import json
from datetime import datetime, timedelta

import edfio
import numpy as np
import pytest
import wfdb
from hypothesis import given
from hypothesis import strategies as st

from mien.config.sections.ecg import EcgSettings
from mien.sensors.ecg.source import open_ecg
from mien.signals import MienError
from tests.doubles.ecg_boards import heart_mv

RATE_HZ = 250
TIMES_S = np.arange(1000) / RATE_HZ
ECG_MV = heart_mv(TIMES_S).round(3)
BEFORE_MIDNIGHT = datetime(2024, 2, 1, 23, 59, 58)


def opened(file, **settings):
    return open_ecg(EcgSettings(device=str(file), **settings), lambda: 0.0)


def read(file, **settings):
    blocks = list(opened(file, **settings).read())
    return blocks[0].rate_hz, np.concatenate([block.samples for block in blocks])


def table(folder, header, row, *, commas=False):
    lines = [
        row.format(
            v=v,
            t=t,
            ms=round(t * 1000),
            ns=1714920600006020096 + round(t * 1e9),
            n=n,
            wall=wall,
            odd=n * 7 % 5,
        )
        for n, (t, v) in enumerate(zip(TIMES_S, ECG_MV, strict=True))
        for wall in [BEFORE_MIDNIGHT + timedelta(seconds=t)]
    ]
    text = "\n".join(lines).replace(".", "," if commas else ".")
    (folder / "synthetic.csv").write_text(f"{header}\n{text}\n", encoding="utf-8")
    return folder / "synthetic.csv"


OPENSIGNALS = {"mac": {"sensor": ["ECG", "EDA"], "column": ["nSeq", "A2", "A3"], "sampling rate": RATE_HZ}}


@pytest.mark.parametrize(
    ("header", "row", "commas"),
    [
        ("time,ecg", "{t},{v}", False),
        ("", "{t} {v}", False),
        ("", "{ms}\t{v}", False),
        ("ECG;Zeit (s)", "{v};{t}", True),
        ("Session of 1 February\n\n,,\nTime (ms),Lead II,Resp", "{ms},{v},{odd}", False),
        ('"","time","ecg"', '"{n}","{t}","{v}"', True),
        ("time,resp,ecg,", "{t},{odd},{v},", False),
        ("", "{ms},ECG:{v}", False),
        ("时间,心电", "{t},{v}", False),
        ("time,ecg,hr,rr", "{ns},{v},,", False),
        ("Phone timestamp;sensor timestamp [ns];ecg [uV]", "{wall:%Y-%m-%dT%H:%M:%S};{ns};{v}", False),
        ("timestamp,value", "{wall:%d/%m/%Y %H:%M:%S.%f},{v}", False),
        ("", "{wall:%H:%M:%S.%f} -> {v}", False),
        ("'Elapsed time','V5','MLII'\n'm:ss.mmm','mV','mV'", "'0:{t:06.3f}',{odd},{v}", False),
        ("Name,Synthetic\nSample Rate,250 hertz\nUnit,µV\n", "{v}", False),
        ("Name,Synthetic\nSample Rate,250 hertz\n\nLead,Lead I\nUnit,µV\n", "{v}", True),
        ('Gerät,"Watch6,7"\nMessrate,250 Hertz\n\n\nAbleitung,Ableitung I\nEinheit,µV\n', "{v}", True),
        ("Fréquence d’échantillonnage,250,001 hertz\nDérivation,Dérivation I", "{v:.3f}", True),
        ("采样速率,250赫兹\n\n导联,导联I\n单位,µV\n", "{v}", False),
        ("# Sampling Rate (Hz):= 250.00\n# Labels:= ECG", "{v}", False),
        ("# fs = 250 Hz", '"{v}"', True),
        (
            f"# OpenSignals Text File Format\n# {json.dumps(OPENSIGNALS)}\n# EndOfHeader",
            "{odd}\t{v}\t{odd}\t",
            False,
        ),
    ],
)
def test_a_table_gives_its_rate_and_samples_however_it_was_saved(tmp_path, header, row, commas):
    rate_hz, samples = read(table(tmp_path, header, row, commas=commas))

    assert rate_hz == pytest.approx(RATE_HZ, rel=1e-4)
    assert samples[:999] == pytest.approx(ECG_MV[:999], abs=0.002)


@pytest.mark.parametrize(
    ("header", "row"), [("", "{v}"), ("ecg", "{v}"), ("sample,ecg", "{n},{v}"), ("time,ecg", "{n},{v}")]
)
def test_an_unknown_rate_is_asked_for_and_then_used(tmp_path, header, row):
    file = table(tmp_path, header, row)

    with pytest.raises(MienError, match=r"synthetic\.csv: .*--rate"):
        opened(file)
    rate_hz, samples = read(file, rate_hz=200)
    assert (rate_hz, samples) == (200, pytest.approx(ECG_MV, abs=1e-6))


def test_unnamed_columns_are_asked_about_and_then_chosen(tmp_path):
    file = table(tmp_path, "time,a,b", "{t},{odd},{v}")

    with pytest.raises(MienError, match=r"--channel: .*2 \(a\), 3 \(b\)"):
        opened(file)
    with pytest.raises(MienError, match="no channel c"):
        opened(file, channel="c")
    for channel in ("B", 3):
        assert read(file, channel=channel)[1] == pytest.approx(ECG_MV, abs=1e-5)


def test_two_named_columns_of_integers_are_not_taken_for_decimal_commas(tmp_path):
    file = table(tmp_path, "Sample Rate,250 hertz\nresp,ecg", "{odd},{ms}")

    assert read(file, channel="ecg")[1][:3] == pytest.approx([0, 4, 8])


def test_a_watchs_export_that_a_spreadsheet_has_split_at_its_decimal_commas_is_asked_about(tmp_path):
    file = table(tmp_path, "Sample Rate;250 hertz\nLead;Lead I\nUnit;µV", "{odd};{v:.3f}")

    with pytest.raises(MienError, match="--channel"):
        opened(file)


def test_a_bare_decimal_comma_is_not_taken_for_two_columns(tmp_path):
    with pytest.raises(MienError, match="decimal comma"):
        opened(table(tmp_path, "", "{v}", commas=True), rate_hz=RATE_HZ)


def test_pauses_in_the_times_and_leads_off_marks_stay_gaps(tmp_path):
    times_s = TIMES_S + 1 * (TIMES_S >= 1) + 3600 * (TIMES_S >= 3)
    rows = [f"{t:.3f},{'!' if index == 100 else 1}" for index, t in enumerate(times_s)]
    (tmp_path / "gaps.csv").write_text("\n".join(rows))

    blocks = list(opened(tmp_path / "gaps.csv").read())

    assert blocks[-1].at_s == pytest.approx(3604.9, abs=0.1)
    assert sum(np.isnan(block.samples).sum() for block in blocks) == pytest.approx(251, abs=3)


@pytest.mark.parametrize(
    ("content", "complaint"),
    [
        (b"", "empty"),
        (b"Dear all,\nthe meeting is on the 3rd.\n" * 30, "no column of numbers"),
        (bytes(range(256)) * 9, "not a WFDB record, an EDF file or UTF-8 text"),
        (b"512\n513\n", "too short"),
        (b"512\n" * 50 + b"oops\n" + b"512\n" * 50, "line 51: 'oops' is not a sample"),
        (b"5" * 100_000, "line 1: not an ECG"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_text_file_is_refused_at_opening(tmp_path, content, complaint):
    (tmp_path / "bad.txt").write_bytes(content)

    with pytest.raises(MienError, match=rf"bad\.txt.*{complaint}"):
        opened(tmp_path / "bad.txt", rate_hz=250)


@given(
    st.lists(st.text('0123456789.,;:-e! \t"#ta', max_size=12), min_size=1, max_size=4),
    st.sampled_from([None, 250]),
)
def test_any_text_is_either_read_or_refused(tmp_path_factory, patterns, rate_hz):
    file = tmp_path_factory.getbasetemp() / "any.csv"
    file.write_text("\n".join(pattern.replace("t", str(n)) for n in range(30) for pattern in patterns))

    try:
        blocks = list(opened(file, rate_hz=rate_hz).read())
    except MienError as error:
        assert "any.csv" in str(error)
    else:
        assert [block.at_s for block in blocks] == sorted(block.at_s for block in blocks)


def write_wfdb(folder, layout="212"):
    signals = np.column_stack([-ECG_MV, TIMES_S / 4, ECG_MV])[:999]
    signals[500, 2] = np.nan
    names = ["V5", "Resp", "MLII"]
    wfdb.wrsamp("synthetic", RATE_HZ, ["mV"] * 3, names, signals, fmt=[layout] * 3, write_dir=str(folder))
    return folder / "synthetic.hea"


@pytest.mark.parametrize("layout", ["16", "24", "32", "80", "212"])
@pytest.mark.parametrize("suffix", [".hea", ".dat", ""])
def test_a_wfdb_record_reads_as_physionets_library_reads_it(tmp_path, layout, suffix):
    expected = wfdb.rdrecord(str(write_wfdb(tmp_path, layout).with_suffix(""))).p_signal[:, 2]

    rate_hz, samples = read(tmp_path / f"synthetic{suffix}")

    assert (rate_hz, samples) == (RATE_HZ, pytest.approx(expected, abs=1e-6, nan_ok=True))


def test_a_wfdb_record_with_its_samples_cut_short_or_missing_is_refused(tmp_path):
    header, samples = write_wfdb(tmp_path), tmp_path / "synthetic.dat"

    samples.write_bytes(samples.read_bytes()[:1000])
    with pytest.raises(MienError, match=r"synthetic\.dat: cut short"):
        opened(header)
    samples.unlink()
    with pytest.raises(MienError, match=r"synthetic\.dat: No such file"):
        opened(header)
    header.write_text("not a header")
    with pytest.raises(MienError, match=r"synthetic\.hea, line 1"):
        opened(header)


@pytest.fixture
def edf(tmp_path):
    ecg = edfio.EdfSignal(np.tile(ECG_MV, 20), RATE_HZ, label="ECG ECG")
    edfio.Edf([edfio.EdfSignal(np.arange(8000.0), 100, label="EEG Fp1"), ecg]).write(
        tmp_path / "synthetic.edf"
    )
    return tmp_path / "synthetic.edf"


def test_an_edf_file_gives_its_ecg_channel(edf):
    rate_hz, samples = read(edf)

    assert rate_hz == RATE_HZ
    assert np.allclose(samples, np.tile(ECG_MV, 20), atol=1e-4)


@pytest.mark.parametrize("kept_bytes", [10, 200, 300, 700, 768, 5000])
def test_an_edf_file_that_is_cut_short_is_refused(edf, kept_bytes):
    edf.write_bytes(edf.read_bytes()[:kept_bytes])

    with pytest.raises(MienError, match=r"synthetic\.edf: .*cut short"):
        opened(edf)


@pytest.mark.parametrize(
    ("capture", "rate_hz", "first"),
    [
        ("captures/biosppy/ecg.txt", 1000, 2044),
        ("captures/bitalino/SampleECG.txt", 1000, 496),
        ("captures/polar_h10/ecg.csv", 130.16, -0.098),
        ("mitdb/101.hea", 360, -0.345),
    ],
)
def test_real_recordings_open_with_no_settings(data, capture, rate_hz, first):
    block = next(opened(data / "ecg" / capture).read())

    assert (block.rate_hz, block.samples[0]) == pytest.approx((rate_hz, first), rel=1e-3)
