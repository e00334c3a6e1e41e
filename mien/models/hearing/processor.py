"""Chooses between the CPU and CUDA for Whisper."""

import shutil
from pathlib import Path

GPU_SIGNS = ("/etc/nv_tegra_release", "/dev/nvidiactl", "/usr/lib/wsl/lib/nvidia-smi")
REMEDY = "its Arm wheels are for the CPU only, so on a Jetson build it with WITH_CUDA=ON"


def choose_processor(wanted: str) -> tuple[str, str]:
    """ "cpu" or "cuda", and why."""
    if wanted == "cpu":
        return "cpu", "as set"
    if wanted != "cuda" and not has_nvidia_gpu():
        return "cpu", "there is no NVIDIA GPU"
    import ctranslate2

    if ctranslate2.get_cuda_device_count():
        return "cuda", "ctranslate2 finds a CUDA device"
    return "cpu", f"the ctranslate2 package finds no CUDA device; {REMEDY}"


def has_nvidia_gpu() -> bool:
    return bool(shutil.which("nvidia-smi")) or any(Path(sign).exists() for sign in GPU_SIGNS)
