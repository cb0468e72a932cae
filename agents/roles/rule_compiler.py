import json

from agents.packets.locks import RulePacket
from agents.roles.base import Data, Role, Text
from translation.errors import BadInput
from translation.gates.rules import dump, parse_rules


class Compiled(Data):
    rules: list[Text]
    """Each is a JSON object as text, so that the one vocabulary is the gate's own."""
    left_out: Text = ""

    def checked(self) -> list[dict[str, object]]:
        try:
            data = [json.loads(rule) for rule in self.rules]
        except (ValueError, RecursionError) as error:
            raise BadInput(
                f"Each rule must be a JSON object written as a string: {error}."
            ) from None
        return [dump(rule) for rule in parse_rules(data)]


def _faults(packet: RulePacket, reply: Compiled) -> list[str]:
    try:
        speakers = {str(rule["speaker"]) for rule in reply.checked() if rule.get("speaker")}
    except BadInput as error:
        return [str(error)]
    if not reply.rules and not reply.left_out.strip():
        return ["Give at least one rule, or say in `left_out` why there can be none."]
    return [f"“{name}” is not in the cast." for name in sorted(speakers - set(packet.cast))]


RULE_COMPILER = Role("rule_compiler", "strong", Compiled, _faults)
