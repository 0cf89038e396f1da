"""Searches that know no puzzle. Each is a generator that reports what it does.

`algorithms` holds the searches, `nodes` their vocabulary, and `running` follows them as they run.
Each puzzle turns the reports into steps, in its own words.
"""
