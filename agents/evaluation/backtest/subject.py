"""The part of a translation that a backtest can use."""

from dataclasses import replace

from translation.screenplay.contracts import SceneContract, Story, beat_keys
from translation.screenplay.model import passages
from translation.screenplay.scenes import Scene

LEAST_TRANSLATED = 0.8
"""Of a scene's speeches and paragraphs. With fewer, its contract no longer describes it."""


def without_gaps(scene: Scene) -> Scene:
    """The scene less what is not translated, in both languages, unless that is too much of it.

    Prose is one long scene, which a single missing paragraph would otherwise rule out.
    """
    gaps = {row.key for row in scene.rows if not row.target}
    groups = [{block.key for block in group} for group in passages(scene.source)]
    whole = [keys for keys in groups if gaps.isdisjoint(keys)]
    if not gaps or len(whole) < LEAST_TRANSLATED * len(groups):
        return scene
    kept = set().union(*whole)
    return replace(scene, rows=tuple(row for row in scene.rows if row.key in kept))


def usable(story: Story) -> Story:
    scenes = [without_gaps(scene) for scene in story.scenes]
    contracts = {
        cut.key: _fitted(story.contracts[scene.key], scene, cut)
        for scene, cut in zip(story.scenes, scenes, strict=True)
        if scene.key in story.contracts
    }
    return Story(scenes, contracts, story.language)


def _fitted(contract: SceneContract, scene: Scene, cut: Scene) -> SceneContract:
    if cut is scene:
        return contract
    kept, spans = set(cut.keys), beat_keys(contract, scene)
    return replace(
        contract,
        # These name no block, so any of them might be in a line that was left out.
        must_survive=(),
        beats=tuple(
            replace(beat, start=left[0])
            for beat in contract.beats
            if (left := [key for key in spans[beat.start] if key in kept])
        ),
        marks=tuple(mark for mark in contract.marks if mark.key in kept),
        addressees={key: who for key, who in contract.addressees.items() if key in kept},
    )
