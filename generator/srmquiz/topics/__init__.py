"""Topics, named mistakes, and how a question is put together from them."""
