"""Raw sound, pictures and ECG as MCAP messages, in Foxglove's schemas where it has one."""

import base64
import json
from typing import Any, Literal

import numpy as np
from pydantic import BaseModel, Field

from mien.signals import HEARING_RATE_HZ, AudioBlock, EcgBlock, Frame, RawSample

_BYTES = {"type": "string", "contentEncoding": "base64"}
_TEXT = {"type": "string"}
_WHOLE = {"type": "integer"}
_NUMBER = {"type": "number"}
_STAMP = {"type": "object", "properties": {"sec": _WHOLE, "nsec": _WHOLE}}

# The topic, the schema's name and its fields besides the timestamp.
RAW_CHANNELS: dict[type, tuple[str, str, dict[str, Any]]] = {
    AudioBlock: (
        "/raw/microphone",
        "foxglove.RawAudio",
        {"data": _BYTES, "format": _TEXT, "sample_rate": _WHOLE, "number_of_channels": _WHOLE},
    ),
    Frame: ("/raw/camera", "foxglove.CompressedImage", {"frame_id": _TEXT, "data": _BYTES, "format": _TEXT}),
    EcgBlock: (
        "/raw/ecg",
        "mien.EcgBlock",
        {
            "rate_hz": _NUMBER,
            "samples": {"type": "array", "items": _NUMBER},
            "missing": {"type": "array", "items": _WHOLE},
        },
    ),
}


def raw_schema(fields: dict[str, Any]) -> dict[str, Any]:
    return {"type": "object", "properties": {"timestamp": _STAMP, **fields}}


def encode_raw(sample: RawSample, unix_ns: int) -> bytes:
    seconds, nanoseconds = divmod(unix_ns, 10**9)
    return json.dumps({"timestamp": {"sec": seconds, "nsec": nanoseconds}, **_fields(sample)}).encode()


class RecordedEcg(BaseModel):
    timestamp: dict[Literal["sec", "nsec"], int] = Field(min_length=2)
    rate_hz: float = Field(gt=0)
    samples: list[float | None]  # None until format 2
    missing: set[int] = set()  # the places of samples that were lost, and are written as 0

    def block(self, start_unix_ns: int) -> EcgBlock:
        unix_ns = self.timestamp["sec"] * 10**9 + self.timestamp["nsec"]
        samples = [None if place in self.missing else sample for place, sample in enumerate(self.samples)]
        return EcgBlock((unix_ns - start_unix_ns) / 1e9, self.rate_hz, np.array(samples, np.float32))


def _fields(sample: RawSample) -> dict[str, object]:
    match sample:
        case AudioBlock(samples=samples):
            pcm = (np.clip(samples, -1, 1) * 32767).astype("<i2").tobytes()
            data = base64.b64encode(pcm).decode()
            return {
                "data": data,
                "format": "pcm-s16",
                "sample_rate": HEARING_RATE_HZ,
                "number_of_channels": 1,
            }
        case Frame(bgr=bgr):
            import cv2

            _, jpeg = cv2.imencode(".jpg", bgr)
            return {"frame_id": "camera", "data": base64.b64encode(jpeg.tobytes()).decode(), "format": "jpeg"}
        case EcgBlock(rate_hz=rate_hz, samples=samples):
            known = np.isfinite(samples)
            missing = np.flatnonzero(~known).tolist()
            return {"rate_hz": rate_hz, "samples": np.where(known, samples, 0).tolist(), "missing": missing}
