"""The base of every table in the settings file."""

from typing import Annotated

from pydantic import BaseModel, BeforeValidator, ConfigDict

# An index may be written as a number: `device = 0`.
NameOrIndex = Annotated[str, BeforeValidator(lambda value: str(value) if type(value) is int else value)]


class Section(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)
