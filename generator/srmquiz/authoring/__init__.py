"""What a topic is written with: data, named mistakes, and the choice of options."""
