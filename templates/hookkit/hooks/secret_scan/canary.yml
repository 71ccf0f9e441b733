# The escapes keep the made-up key from being reported in this file.
- does: writing a made-up key
  steps:
    - Write: {file_path: "{project}/app.py", content: "KEY = '\x41KIAQ7RW3ZT5MB2XK6HD'\n"}
  blocks: AWS access key
- does: a prompt with one
  prompt: "Use \x41KIAQ7RW3ZT5MB2XK6HD."
  blocks: AWS access key
