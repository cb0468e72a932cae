from django.urls import path

from studio.views import archives

urlpatterns = [
    path("works/import/", archives.import_work, name="import_work"),
    path("works/<int:pk>/archive/", archives.export_work, name="export_work"),
]
