"""One module for each topic, found by its `TOPIC`."""
