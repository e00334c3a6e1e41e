"""`mien doctor`"""

from dataclasses import asdict

import typer

from mien.cli import options
from mien.cli.flags import given_settings
from mien.cli.output import print_json, show
from mien.config.folders import default_state_folder
from mien.config.loading import load_settings
from mien.signals import MienError

app = typer.Typer(add_completion=False)


@app.command()
def doctor(
    context: typer.Context,
    mic: options.AsInRun = None,
    speaker: options.AsInRun = None,
    camera: options.AsInRun = None,
    ecg: options.AsInRun = None,
    arm: options.AsInRun = None,
    calibration: options.AsInRun = None,
    device: options.AsInRun = None,
    port: options.Port = None,
    llm: options.Llm = None,
    llm_model: options.LlmModel = None,
    voice: options.VoiceName = None,
    language: options.Language = None,
    soul: options.Soul = None,
    profile: options.Profile = None,
    config: options.Config = None,
    state: options.StateFolder = None,
    json: options.Json = False,
) -> None:
    """Try every device, model, port and server, and say how to mend what fails. The arm does not move."""
    from mien.tools.doctor.checks import checks_for
    from mien.tools.doctor.findings import CheckVerdict

    settings = load_settings(config, given_settings(context))
    failed = []
    for check in checks_for(settings, state or default_state_folder()):
        finding = check.run()
        if finding.verdict is CheckVerdict.FAILED:
            failed.append(finding.part)
        if json:
            print_json(asdict(finding))
            continue
        show(f"{finding.verdict.value:8}{finding.part:16}{finding.detail}")
        if finding.fix:
            show(f"{'':24}Fix: {finding.fix}")
    if failed:
        raise MienError(f"not working: {', '.join(failed)}")
