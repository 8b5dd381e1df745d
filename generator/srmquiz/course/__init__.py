"""A whole class: its files, its marks and its reports."""
