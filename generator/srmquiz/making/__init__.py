"""From a request to a quiz: planning its questions, and wording each one."""
