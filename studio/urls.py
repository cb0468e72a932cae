from django.urls import path, re_path

from studio.consumers import NoSuchSocket, WorkConsumer
from studio.views import (
    access,
    compare,
    downloads,
    imports,
    locks,
    notes,
    runs,
    versions,
    works,
)

urlpatterns = [
    path("", works.home, name="home"),
    path("settings/", works.studio_settings, name="settings"),
    path("sample/", works.add_sample, name="sample"),
    path("sign-in/", access.signed_out, name="signed_out"),
    path("sign-in/<slug:token>/", access.sign_in, name="sign_in"),
    path("sign-out/", access.sign_out, name="sign_out"),
    path("uploads/", imports.upload, name="upload"),
    path("uploads/<int:pk>/", imports.preview, name="preview"),
    path("uploads/<int:pk>/language/", imports.set_language, name="upload_language"),
    path("uploads/<int:pk>/correct/", imports.correct, name="correct"),
    path("uploads/<int:pk>/accept/", imports.accept, name="accept"),
    path("uploads/<int:pk>/discard/", imports.discard, name="discard"),
    path("works/<int:pk>/", works.work, name="work"),
    path("works/<int:pk>/translate/", works.translate, name="translate"),
    path("works/<int:pk>/invite/", access.invite, name="invite"),
    path("members/<int:pk>/link/", access.renew_link, name="renew_link"),
    path("members/<int:pk>/remove/", access.remove, name="remove_member"),
    path("drafts/<int:pk>/original/", downloads.original, name="original"),
    path("translations/<int:pk>/locks/", locks.desk, name="locks"),
    path("translations/<int:pk>/locks/decide/", locks.decide, name="decide"),
    path("translations/<int:pk>/compare/", compare.side_by_side, name="compare"),
    path("versions/<int:pk>/", versions.reader, name="version"),
    path("versions/<int:pk>/revise/", versions.revise, name="revise"),
    path("versions/<int:pk>/respell/", versions.respell, name="respell"),
    path("versions/<int:pk>/gaps/", versions.gaps, name="gaps"),
    path("versions/<int:pk>/current/", versions.make_current, name="make_current"),
    path("versions/<int:pk>/notes/", notes.add, name="add_note"),
    path("versions/<int:pk>/notes/<int:note_id>/", notes.respond, name="respond"),
    path("versions/<int:pk>/export/", downloads.export, name="export"),
    path("versions/<int:pk>/download/", downloads.download, name="download"),
    path("runs/<int:pk>/", runs.run, name="run"),
    path("runs/<int:pk>/cancel/", runs.cancel, name="cancel"),
    path("runs/<int:pk>/resume/", runs.resume, name="resume"),
    path("runs/<int:pk>/go-on/", runs.go_on, name="go_on"),
    path("requests/<int:pk>/answer/", runs.answer, name="answer"),
]

socket_patterns = [
    path("ws/works/<int:pk>/", WorkConsumer.as_asgi()),
    re_path("", NoSuchSocket.as_asgi()),
]
