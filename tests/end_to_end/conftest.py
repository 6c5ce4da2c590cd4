import os

# These need a pseudo-terminal.
collect_ignore_glob = [] if os.name == "posix" else ["test_*.py"]
