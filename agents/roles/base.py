"""A role: a prompt, the packet it reads and the reply it gives. Roles only return data."""

import hashlib
import json
import re
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from importlib.resources import files
from string import Template
from typing import Annotated, Any, Generic, Protocol, TypeVar

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, ValidationError

from agents.engines.base import Request, Tier
from agents.tags import tagged
from translation.screenplay.text import clean, one_line

_FENCE = re.compile(r"```(?:json)?\s*(\{.*\})\s*```", re.DOTALL)
_IDS_NAMED = 20


def _bare_id(value: object) -> object:
    """`12`, `"12"`, `"[12]"` and `"12 lyric"` all name block 12, and `"Note 12"` note 12."""
    match = re.fullmatch(
        r"\[?(?:(?i:note|scene|beat|block) )?(\d{1,9})(?: [^\d\]]*)?\]?", str(value).strip()
    )
    return match[1] if match else value


Text = Annotated[str, AfterValidator(clean)]
Phrase = Annotated[str, AfterValidator(one_line)]
Id = Annotated[str, BeforeValidator(_bare_id)]


def key_of(given: str) -> int:
    """An id as a number. One that is no number gives 0, which nothing has."""
    return int(given) if re.fullmatch(r"[0-9]{1,9}", given) else 0


def _close_schema(schema: dict[str, Any]) -> None:
    """Strict decoding wants every field required and no others. Validation is more lenient."""
    schema["additionalProperties"] = False
    schema["required"] = list(schema["properties"])
    schema.pop("title", None)
    schema.pop("description", None)
    for field in schema["properties"].values():
        field.pop("default", None)
        field.pop("title", None)


class Data(BaseModel):
    model_config = ConfigDict(json_schema_extra=_close_schema, frozen=True)


class Packet(Protocol):
    def variables(self) -> dict[str, str]: ...
    def render(self) -> str: ...


class Malformed(Exception):
    """A reply is not the JSON that was asked for."""


P = TypeVar("P", bound=Packet)
R = TypeVar("R", bound=Data)


@dataclass(frozen=True)
class Role(Generic[P, R]):
    name: str
    tier: Tier
    reply_type: type[R]
    faults: Callable[[P, R], list[str]]
    """Why a well-formed reply must be sent back, if it must."""
    prompt: str = ""
    """The prompt's file, where two roles must be asked in the same words."""

    @cached_property
    def schema(self) -> dict[str, Any]:
        return self.reply_type.model_json_schema()

    @cached_property
    def template(self) -> Template:
        path = files("agents") / "prompts" / f"{self.prompt or self.name}.md"
        return Template(path.read_text("utf-8"))

    @cached_property
    def digest(self) -> str:
        """Changes with the prompt or the schema, so that a measurement names what it measured."""
        asked = json.dumps([self.template.template, self.schema], sort_keys=True)
        return hashlib.sha256(asked.encode()).hexdigest()[:16]

    def request(self, packet: P, returned_for: Sequence[str], model: str, effort: str) -> Request:
        prompt = packet.render()
        if returned_for:
            reasons = "\n".join(f"- {reason}" for reason in returned_for)
            prompt += "\n\n" + tagged(
                "returned",
                f"An earlier reply to this request could not be used:\n{reasons}\n"
                "Answer the whole request again.",
            )
        system = self.template.substitute(packet.variables()).strip()
        return Request(self.name, self.tier, system, prompt, self.schema, model, effort)

    def parse(self, text: str) -> R:
        # Chat assistants put JSON in a code fence, often with a sentence around it.
        fenced = None if text.lstrip().startswith("{") else _FENCE.search(text)
        try:
            return self.reply_type.model_validate(json.loads(fenced[1] if fenced else text))
        except ValidationError as error:
            problems = (
                f"{'.'.join(map(str, problem['loc'])) or 'the reply'}: {problem['msg']}"
                for problem in error.errors()[:5]
            )
            raise Malformed(f"The reply does not fit the schema ({'; '.join(problems)}).") from None
        except (ValueError, RecursionError) as error:
            raise Malformed(f"The reply is not valid JSON ({error}).") from None


def id_faults(
    what: str,
    given: Sequence[str],
    *,
    required: Iterable[int] = (),
    optional: Iterable[int] = (),
    empty: Iterable[str] = (),
) -> list[str]:
    """Name the ids that are missing, extra, repeated or empty."""
    counts = Counter(given)
    wanted = list(map(str, required))
    allowed = {*wanted, *map(str, optional)}
    found = {
        "missing": [name for name in wanted if name not in counts],
        "extra": [name for name in counts if name not in allowed],
        "repeated": [name for name, count in counts.items() if count > 1],
        "empty": list(empty),
    }
    return [
        f"{fault.capitalize()} {what}: {', '.join(name[:20] for name in names[:_IDS_NAMED])}"
        + (f" and {len(names) - _IDS_NAMED} more." if len(names) > _IDS_NAMED else ".")
        for fault, names in found.items()
        if names
    ]
