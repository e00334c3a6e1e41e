"""What the stop spotter's network sees: a spectrum that does not depend on the microphone's gain."""

import numpy as np

from mien.signals import HEARING_RATE_HZ, Samples

HOP_SAMPLES, WINDOW_SAMPLES, FFT_SAMPLES = 256, 400, 512
STEP_HOPS = 2  # the network takes two spectra at a time
STEP_SAMPLES = STEP_HOPS * HOP_SAMPLES
STEP_S = STEP_SAMPLES / HEARING_RATE_HZ
BANDS = 40
CHANNELS = 2 * STEP_HOPS
LOWEST_HZ, HIGHEST_HZ = 80, 7600
ADAPTATION = 0.08  # of the background at each step, so it follows in about 0.4 s
SILENCE = 1e-9  # a band's power, below the last bit of 16

WINDOW = np.hanning(WINDOW_SAMPLES).astype(np.float32)


def _mel_filters() -> Samples:
    edges_hz = np.geomspace(700 + LOWEST_HZ, 700 + HIGHEST_HZ, BANDS + 2) - 700
    bins_hz = np.fft.rfftfreq(FFT_SAMPLES, 1 / HEARING_RATE_HZ)
    triangles = [np.interp(bins_hz, edges_hz[band : band + 3], (0, 1, 0)) for band in range(BANDS)]
    return np.array(triangles, np.float32).T


MEL_FILTERS = _mel_filters()


def band_powers(samples: Samples) -> Samples:
    """A row for each whole window in the samples."""
    starts = np.arange(0, len(samples) - WINDOW_SAMPLES + 1, HOP_SAMPLES)
    spectra = np.fft.rfft(samples[starts[:, None] + np.arange(WINDOW_SAMPLES)] * WINDOW, FFT_SAMPLES)
    powers: Samples = np.abs(spectra).astype(np.float32) ** 2 @ MEL_FILTERS
    return powers


def step_features(powers: Samples, background: Samples) -> tuple[Samples, Samples]:
    """One step's bands by channels, and the new background. Both arguments end in hops by bands.

    Each band is set against its own background, which takes out steady noise and the microphone's colour,
    and against that of all bands, which keeps the spectrum's shape.
    """
    background = background + ADAPTATION * (powers.mean(axis=-2, keepdims=True) - background)
    own = powers / (background + SILENCE) + 0.02
    overall = powers / (background.mean(axis=-1, keepdims=True) + SILENCE) + 1e-4
    features = np.concatenate([np.log(own) / 2, np.log(overall) / 4 + 1], axis=-2)
    return features.swapaxes(-1, -2), background
