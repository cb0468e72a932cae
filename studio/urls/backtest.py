from django.urls import path

from studio.views import backtest

urlpatterns = [
    path("translations/<int:pk>/evaluations/backtest/", backtest.start, name="start_backtest")
]
