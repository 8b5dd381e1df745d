"""What a results folder holds, and the reports made from a class's marks."""
