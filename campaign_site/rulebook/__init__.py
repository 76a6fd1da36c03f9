"""The rules as players read them, in the words and numbers of one campaign."""
