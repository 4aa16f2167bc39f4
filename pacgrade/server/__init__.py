"""The LTI 1.3 tool. lti/ speaks the protocol, web/ makes the pages, and hub.py joins the rest."""
