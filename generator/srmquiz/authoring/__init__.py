"""How any topic is written, and how a request for questions becomes a quiz."""
