"""What printing an answer sheet and reading it back must agree on."""
