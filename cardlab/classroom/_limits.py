"""How much a class will take."""

LONGEST_NAME = 24  # characters
MOST_STUDENTS = 500
MOST_PAGES = 1_100  # open at once, joined or not
TEACHERS_PAGES = 4  # places that students cannot take
OWN_FILES = 24  # of what the computer lets a program hold open, these are not for connections
LOADING = 16  # and these connections are kept for loading pages and turning them away
LARGEST_MESSAGE = 16_000  # characters: the longest written answer or largest diagram, escaped
MESSAGES_A_SECOND = 20  # from one page, with bursts of three times as many; more must wait
MOST_WRONG_CODES = 10  # from one page
MOST_PAPER_DEALS = 1_000  # in one student's tally
