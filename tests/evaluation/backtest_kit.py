"""The sample as a backtest's subject, and auditors of known skill."""

from dataclasses import replace
from importlib.resources import files

from tests.judging_kit import amending
from translation.formats.readers import read_screenplay
from translation.languages import get_language
from translation.screenplay.contracts import Beat, SceneContract, Story
from translation.screenplay.rows import Row
from translation.screenplay.scenes import scenes_of

SOURCE, TRANSLATION = (files("studio.sample") / f"{code}.fountain" for code in ("vi", "ko"))


def sample_story():
    source, target = (read_screenplay(f.read_bytes(), f.name).blocks for f in (SOURCE, TRANSLATION))
    scenes = scenes_of(
        Row(replace(one, key=key), 1, replace(other, key=key))
        for key, (one, other) in enumerate(zip(source, target, strict=True), 1)
    )
    contracts = {s.key: SceneContract(beats=(Beat(s.key, "", "calm", 5),)) for s in scenes}
    return Story(scenes, contracts, get_language("vi"))


def flagging(wrong, *, shift=0):
    """An auditor that reports each block whose translated words are `wrong`."""

    def change(reply, seen):
        target = seen.blocks("translation")
        reply["findings"] = [
            {
                "kind": "meaning",
                "block": str(int(key) + shift),
                "source_quote": "",
                "translation_quote": text,
                "comment": "<b>Wrong.</b>",
                "serious": False,
            }
            for key, text in target.items()
            if wrong(text) and str(int(key) + shift) in target
        ]

    return amending(change)


def knowing(sound, **options):
    """An auditor that knows the sound lines by heart, and a paraphrase when it sees one."""
    return flagging(lambda text: text.removesuffix(" <paraphrase>") not in sound, **options)


def sample_lines():
    return {block.shown for scene in sample_story().scenes for block in scene.target}
