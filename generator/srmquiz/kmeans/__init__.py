"""K-means, whole: its engine, its mistakes, its topics and its reports."""
