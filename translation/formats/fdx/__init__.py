"""Final Draft's XML format."""
