"""What becomes of each table in an archive. A test fails for a table that is not named here."""

MADE_BY_MIGRATE = {"auth.permission", "contenttypes.contenttype"}

LEFT_OUT = {
    *MADE_BY_MIGRATE,
    # Django's groups and permissions, which Stet does not use.
    "auth.group",
    "auth.group_permissions",
    "translation.person_groups",
    "translation.person_user_permissions",
    # A copy of an archive must let nobody in, and a restore must revive nothing that was revoked.
    "sessions.session",
    "studio.signinlink",
    # Which processes are running here and now.
    "agents.presence",
    # Of use for minutes only.
    "studio.guess",
    "studio.receipt",
}
"""In no archive. When one is renamed, keep its old label too: older databases are backed up."""

STUDIO_ONLY = {"studio.lastvisit"}
"""In a backup, but not in a work's archive."""

PEOPLE = "translation.person"
"""A work's archive has the names of those whom its rows point to, and no more of them."""

MEMBERS = "translation.membership"
"""In a work's archive, so that the owner can be told whom to invite, but never imported."""

_TRANSLATION = "translation__work"
_VERSION = f"version__{_TRANSLATION}"
_DRAFT = "draft__work"
_CALL = f"call__step__run__{_TRANSLATION}"

PATHS_TO_WORK: dict[str, tuple[str, ...]] = {
    "translation.work": ("pk",),
    MEMBERS: ("work",),
    "translation.upload": ("work",),
    "translation.draft": ("work",),
    "translation.original": (_DRAFT,),
    "translation.block": (_DRAFT,),
    "translation.glossary": (_DRAFT,),
    "translation.analysis": (_DRAFT,),
    "translation.contract": (_DRAFT,),
    "translation.translation": ("work",),
    "translation.seat": (_TRANSLATION,),
    "translation.version": (_TRANSLATION,),
    "translation.entry": (_VERSION,),
    "translation.lock": (_TRANSLATION,),
    "translation.lockevent": (f"lock__{_TRANSLATION}",),
    "translation.briefanswer": (_TRANSLATION,),
    "translation.rule": (_TRANSLATION,),
    "translation.decision": (_TRANSLATION,),
    "translation.query": (_TRANSLATION,),
    "translation.persona": (_TRANSLATION,),
    "translation.edit": (_TRANSLATION,),
    "translation.examination": (_VERSION,),
    "translation.finding": (f"examination__{_VERSION}",),
    "translation.waiver": (_TRANSLATION,),
    "translation.scenemark": (_TRANSLATION,),
    "translation.approval": (_VERSION,),
    "translation.delivery": (f"approval__{_VERSION}",),
    "translation.parcel": (f"delivery__approval__{_VERSION}",),
    "review.note": (_TRANSLATION,),
    "review.anchor": (_VERSION,),
    "review.noteevent": (_VERSION,),
    "review.verdict": (_VERSION,),
    "review.audit": (_TRANSLATION,),
    "review.publication": (_VERSION,),
    "review.objection": (_VERSION,),
    "review.ruling": (f"objection__{_VERSION}",),
    "review.probe": (_TRANSLATION,),
    "review.screening": (_VERSION,),
    "review.appraisal": (_VERSION,),
    "review.precedent": (_TRANSLATION,),
    "review.precedentuse": (_VERSION, f"precedent__{_TRANSLATION}"),
    "agents.run": (_TRANSLATION,),
    "agents.step": (f"run__{_TRANSLATION}",),
    "agents.step_needs": (f"from_step__run__{_TRANSLATION}",),
    "agents.call": (f"step__run__{_TRANSLATION}",),
    "agents.response": (_CALL,),
    "agents.waste": (_CALL,),
    "agents.evaluation": (_DRAFT,),
    "agents.seal": (f"evaluation__{_DRAFT}",),
    "agents.result": (f"evaluation__{_DRAFT}",),
    "agents.turn": (f"evaluation__{_DRAFT}",),
    "agents.ballot": (f"turn__evaluation__{_DRAFT}",),
}
"""A row is in a work's archive if every path leads to that work."""
