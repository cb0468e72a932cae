"""Views are thin: they check access, call a service and choose a page."""
