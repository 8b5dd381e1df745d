"""Pictures of answer sheets in, what is marked on them out."""
