"""What awaits a person: buttons, questions and files."""
