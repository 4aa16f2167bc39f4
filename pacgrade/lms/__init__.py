"""The files of learning management systems: downloads and rosters in, grades and feedback out.

    rosters = [read_roster(path) for path in roster_paths]                  # rosters.py
    with open_downloads(paths, "hw1", ignore=[out, *roster_paths]) as found:  # downloads.py
        matching = match_students("hw1", found.attempts, rosters, known)    # matching.py
        for attempt in found.attempts:
            keys, files = matching.owners[attempt.id], attempt.read()
    upload = export_grades(Platform.CANVAS, grades, target)                 # exports.py
    write_feedback_zip(path, Platform.CANVAS, feedback)                     # feedback.py

The types are in records.py. Nothing here keeps state: the caller stores `matching.students`.
"""
