from django.urls import path

from studio.views import versus

urlpatterns = [
    path("translations/<int:pk>/evaluations/versus/", versus.start, name="start_versus"),
    path("evaluations/<int:pk>/turn/", versus.begin_turn, name="begin_turn"),
    path("evaluations/<int:pk>/turn/end/", versus.end_turn, name="end_turn"),
    path("evaluations/<int:pk>/judge/", versus.ballot, name="ballot"),
    path("evaluations/<int:pk>/vote/", versus.vote, name="vote"),
    path("evaluations/<int:pk>/baseline/", versus.download_baseline, name="download_baseline"),
]
