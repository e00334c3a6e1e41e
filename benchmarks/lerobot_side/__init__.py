"""What `benchmarks/lerobot_plugin.py` runs in LeRobot's own environment."""
