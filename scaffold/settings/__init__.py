"""Reading, understanding and editing the client's settings files."""
