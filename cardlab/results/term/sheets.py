"""A gradebook as a workbook, and as the rows of a CSV file."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import replace

from cardlab.files.spreadsheets import write_workbook
from cardlab.questions.kinds.kind import rounded
from cardlab.results.gradebook import Rows, Task, Work, other_sheets, scored_by
from cardlab.results.term.book import Book
from cardlab.results.term.grid import Grid, Result
from cardlab.results.term.records import Assignment
from cardlab.results.term.works import columns_of, comment_on, work_of
from cardlab.text.numbers import nearest_whole
from cardlab.ui.prose import plain_words


def titles_of(grid: Grid) -> dict[str, str]:
    """By assignment. No two are alike."""
    titles, seen = {}, Counter[str]()
    for name in grid.assignments:
        seen[title := grid.book.assignments[name].title] += 1
        titles[name] = title + f" ({seen[title]})" * (seen[title] > 1)
    return titles


def comments_on(book: Book, result: Result) -> Iterator[tuple[str, str]]:
    """Each comment, after the question that it is on. One on the whole task comes after ""."""
    if result.remark.comment:
        yield "", result.remark.comment
    for work in result.works[:1]:
        scored = scored_by(columns_of(assignment := _set_as(book, result)))
        labels = {key: f"Question {n}" for n, key in enumerate(scored, 1)}  # as in their feedback
        for question in assignment.questions:
            if comment := comment_on(book, work, question):
                label = question.kind != "ask" and labels.get(question.key)
                yield label or plain_words(question.text), comment


def _set_as(book: Book, result: Result) -> Assignment:
    return book.assignments[book.submissions[result.works[0][0]].assignment]


def grid_rows(grid: Grid) -> Rows:
    """Where there is no mark the cell is empty, so that no average has a false 0."""
    rows: Rows = [["Name", *titles_of(grid).values()]]
    for student, name in grid.names.items():
        results = (grid.result(each, student) for each in grid.assignments)
        rows.append([name, *(rounded(each.points) if each.out_of else None for each in results)])
    return rows


def workbook(grid: Grid) -> bytes:
    """The grid with its totals, and then all that lies behind it."""
    book, titles, marks = grid.book, titles_of(grid), grid_rows(grid)
    marks[0] += ["Total", "Out of", "Percent", "Tasks missing", "Points to be marked"]
    statuses: Rows = [
        ["Name", "Task", "Due", "Counts", "Status", "Points", "Out of", "To be marked"]
    ]
    comments: Rows = [["Name", "Task", "Question", "Comment"]]
    # Homework that fills a gap may have other questions than the live lesson had.
    works: dict[str, defaultdict[Assignment, list[Work]]] = {n: defaultdict(list) for n in titles}
    for row, (student, name) in zip(marks[1:], grid.names.items(), strict=True):
        waiting = 0.0
        for each, title in titles.items():
            task, result = book.assignments[each], grid.result(each, student)
            waiting += result.waiting * task.counts
            status = "needs its lesson" if result.unmarked else str(result.status)
            about = task.due or None, "yes" if task.counts else "no", status
            mark = result[1:3] if result.out_of else (None, None)
            statuses.append([name, title, *about, *mark, result.waiting or None])
            comments += [[name, title, *said] for said in comments_on(book, result)]
            for work in result.works[:1]:
                works[each][_set_as(book, result)].append(replace(work_of(book, work), name=name))
        points, out_of, missing = grid.total(student)
        row.extend([points, out_of, nearest_whole(100 * points / out_of)] if out_of else [None] * 3)
        row.extend([missing, waiting])
    tasks = [Task(titles[n], columns_of(a), done) for n in titles for a, done in works[n].items()]
    sheets = {"Marks": marks, "Statuses": statuses, "Comments": comments}
    return write_workbook(sheets | other_sheets(tasks))
