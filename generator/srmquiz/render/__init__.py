"""One wording, printed in every format. Nothing here knows a topic."""
