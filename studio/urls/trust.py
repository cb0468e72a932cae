from django.urls import path

from studio.views import trust

urlpatterns = [
    path("versions/<int:pk>/corrections/confirm/", trust.confirm, name="confirm_corrections"),
    path("versions/<int:pk>/audit-again/", trust.reaudit, name="reaudit"),
]
