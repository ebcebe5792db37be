"""The Python of the teacher's desk in the browser. Its page is in web/desk.

It is a second door to the jobs that the commands do, and it runs no program itself.
"""
