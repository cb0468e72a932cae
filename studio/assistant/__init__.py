"""What a user's own assistant can do in the studio, over MCP.

Each tool is a function, whose docstring and annotations are what the assistant reads.
"""
