"""Testing the judges, and comparing the pipeline with one prompt."""
