"""What goes back to each student: a sheet, and the files that hand the sheets out."""
