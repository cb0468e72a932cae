from agents.pipeline.kinds import StepKind

STEPS: dict[str, StepKind] = {}
