from django.urls import path

from studio.views import leak

urlpatterns = [path("translations/<int:pk>/evaluations/leak/", leak.start, name="start_leak")]
