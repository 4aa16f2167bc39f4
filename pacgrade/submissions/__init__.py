"""Files and archives in, cells out. Nothing here runs or even parses a student's code."""
